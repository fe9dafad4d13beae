//! `quadtext demo`: a chat scene that needs no input.

use crate::arguments::Demo;
use crate::chat::{self, LineReader};
use crate::setup::Setup;
use crate::terminal;
use anyhow::{Context, Result};
use quadtext::glam::Vec2;
use quadtext::{Borders, Bubble, Color, Engine, Fill, Filter, Pixels, Sprite, SpriteSheet, markup};

/// The game's own words, which are markup.
const NOTICES: [&str; 2] = [
    "<color=#ffd166><b>Guild</b></color> <i>The raid starts in five minutes</i> <sprite name=fire>",
    "<color=#ffd166><b>Market</b></color> <quad name=smile#wink size=24 width=1 des=0 /> One \
     <a href=item:42><sprite name=sword>[Iron Sword]</a> is up for sale. It can be yours for <s>400</s> 250\u{2060}<sprite name=coin>",
];

/// What players typed, which is not.
const LINES: [&str; 10] = [
    "Tank: gg :laugh: see https://example.com/raid.",
    "法师: 今天打副本，明天休息。:wave:",
    "忍者: よろしくお願いします！:heart:",
    "궁수: 물약 :potion: 세 개만 주세요",
    "Лекарь: уже бегу, держитесь :shield:",
    "योद्धा: नमस्ते दोस्तों :thumbs_up:",
    "นักเวท: สวัสดีครับ ไปด้วยกันไหม :cool:",
    "فارس: وجدت جوهرة نادرة :gem: في المستوى 12",
    "קוסם: כל הכבוד! :star:",
    "Rogue: <size=9999>does this work</size> :sad:",
];

pub fn run(arguments: &Demo) -> Result<()> {
    let mut setup = Setup::new(&arguments.resources, 2.0)?;
    let (lines, mut log) = (LineReader::new(&setup.engine), chat::new_log(&arguments.text_box));
    log.set_bubble(rounded_bubble(&mut setup.engine)?);
    log.set_spacing(4.0);
    for notice in NOTICES {
        log.append(chat::message(markup::parse(notice)?))?;
    }
    for line in LINES {
        log.append(chat::message(lines.read(line)?))?;
    }
    chat::write(&mut log, &mut setup, &arguments.text_box, &arguments.look, &arguments.output)?;
    terminal::report(format_args!("wrote {}", arguments.output.display()));
    Ok(())
}

/// A disc, nine-sliced so that its quarters are the corners.
fn rounded_bubble(engine: &mut Engine) -> Result<Bubble> {
    const SIDE: u32 = 34;
    const RADIUS: f32 = 16.0;
    let texels = (0..SIDE * SIDE).flat_map(|index| {
        let from_center = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) - (RADIUS + 0.5);
        let distance = (from_center.abs() - 1.0).max(Vec2::ZERO).length();
        Color::WHITE.with_alpha(((RADIUS + 0.5 - distance) * 255.0) as u8).premultiplied()
    });
    let pixels =
        Pixels::from_rgba((SIDE, SIDE), texels.collect()).context("cannot draw a bubble")?;
    let mut sheet = SpriteSheet::new("window");
    let disc = Sprite::whole(sheet.add_texture(pixels, Filter::Linear));
    sheet.add_sprite("window/bubble", disc.bordered(Borders::all(RADIUS)))?;
    engine.add_sprites(sheet);
    let fill = Fill::sliced().texel_size(0.5).tint(Color::rgba(120, 140, 200, 40));
    Ok(Bubble::sprite("window/bubble", fill).padding((8.0, 3.0)))
}
