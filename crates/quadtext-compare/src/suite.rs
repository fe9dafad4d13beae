//! The rows of the speed table.

use crate::timing;
use crate::workload::{self, Workload};
use anyhow::Result;
use std::path::Path;

const SANS: &str = "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf";
const CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
const ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";
const DEVANAGARI: &str = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf";
const HEBREW: &str = "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf";
const THAI: &str = "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf";
const SYMBOLS: &str = "/usr/share/fonts/truetype/noto/NotoSansSymbols2-Regular.ttf";
const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
const ROBOTO: &str = "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf";
const INTER: &str = "/usr/share/fonts/opentype/inter/Inter-Regular.otf";
/// From Debian's fortunes package.
const PROSE: [&str; 5] = ["literature", "people", "wisdom", "science", "work"];

const LANGUAGES: [(&str, &str); 10] = [
    ("en", SANS),
    ("de", SANS),
    ("zh", CJK),
    ("ko", CJK),
    ("ja", CJK),
    ("hi", DEVANAGARI),
    ("ar", ARABIC),
    ("th", THAI),
    ("ru", SANS),
    ("he", HEBREW),
];

pub fn print(folder: &Path, wanted: &[String]) -> Result<()> {
    let chat = |language: &str| workload::read_lines(&folder.join(format!("{language}.txt")));
    let row = |name: &str, load: &dyn Fn() -> Result<Workload>| -> Result<()> {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part.as_str())) {
            timing::print_row(name, &load()?);
        }
        Ok(())
    };
    timing::print_header();
    for (language, font) in LANGUAGES {
        row(&format!("{language} chat"), &|| Workload::new(chat(language)?, &[font]))?;
    }
    row("en in Roboto", &|| Workload::new(chat("en")?, &[ROBOTO]))?;
    row("en in Inter", &|| Workload::new(chat("en")?, &[INTER]))?;
    row("English prose", &|| Workload::new(prose()?, &[SANS]))?;
    row("zh behind a Latin font", &|| Workload::new(chat("zh")?, &[SANS, CJK]))?;
    row("no word repeats", &|| Workload::new(workload::without_repeats(&chat("en")?), &[SANS]))?;
    row("all files, eight fonts", &|| {
        let files = LANGUAGES.iter().map(|(language, _)| chat(language)).collect::<Result<_>>()?;
        Workload::new(
            workload::mixed(files),
            &[SANS, CJK, ARABIC, HEBREW, DEVANAGARI, THAI, EMOJI, SYMBOLS],
        )
    })?;
    row("en with markup", &|| Ok(Workload::new(chat("en")?, &[SANS])?.enriched()))
}

fn prose() -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for name in PROSE {
        lines.extend(workload::read_lines(&Path::new("/usr/share/games/fortunes").join(name))?);
    }
    lines.retain(|line| line.len() > 1 && !line.contains(char::is_control));
    Ok(lines)
}
