<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="run_0" x="3" y="2" width="7" height="9" rotated="true" frameX="-1" frameY="-2" frameWidth="12" frameHeight="10"/>
  <SubTexture name="run_1" x="20" y="2" width="8" height="8"/>
</TextureAtlas>
