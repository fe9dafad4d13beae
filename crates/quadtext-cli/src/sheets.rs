//! From `--sprites FILE[,option]...` to sheets.

use anyhow::{Context, Result};
use quadtext::{Cells, Filter, SheetLoader, SpriteSheet};
use std::path::{Path, PathBuf};

/// The sheets that the arguments name, or the demo sheet if there are none.
pub fn load(arguments: &[PathBuf]) -> Result<Vec<SpriteSheet>> {
    if arguments.is_empty() {
        let image = |_: &str| Ok(include_bytes!("../assets/demo.png").to_vec());
        let json = include_bytes!("../assets/demo.json");
        return Ok(vec![SpriteSheet::from_bytes("demo.json", json, image)?]);
    }
    arguments.iter().map(|argument| open(argument)).collect()
}

fn open(mut path: &Path) -> Result<SpriteSheet> {
    let mut loader = SheetLoader::new();
    // Options are taken off the end only, so that a path may hold commas.
    while let Some((rest, option)) = path.to_str().and_then(|text| text.rsplit_once(',')) {
        loader = match option.split_once('=').unwrap_or((option, "")) {
            ("nearest", "") => loader.filter(Filter::Nearest),
            ("linear", "") => loader.filter(Filter::Linear),
            ("image", image) => loader.image(image),
            ("grid", size) => loader.cells(cells(size).with_context(|| {
                format!("the grid {size:?} for {rest:?} is not a cell's size, such as 16x16")
            })?),
            _ => break,
        };
        path = Path::new(rest);
    }
    Ok(loader.open(path)?)
}

fn cells(size: &str) -> Option<Cells> {
    let (width, height) = size.split_once(['x', 'X'])?;
    Some(Cells::new((width.parse().ok()?, height.parse().ok()?)))
}
