//! Messages and fonts to time, and the ways to derive harder ones from a chat file.

use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub const SIZE: f32 = 16.0;
pub const WIDTH: f32 = 400.0;
pub const IMAGE_SIDE: f32 = 20.0;

pub type FontBytes = Arc<[u8]>;

pub struct Workload {
    pub messages: Vec<Message>,
    pub fonts: Vec<FontBytes>,
}

pub struct Message {
    pub text: String,
    pub rich: Option<Box<Rich>>,
}

/// One message both as markup, for quadtext, and as ready-made spans, for parley.
pub struct Rich {
    pub markup: String,
    pub colors: [Range<usize>; 2],
    pub link: Range<usize>,
    pub image: usize,
}

pub fn read_lines(path: &Path) -> Result<Vec<String>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))?;
    Ok(text.lines().map(str::to_owned).collect())
}

impl Workload {
    pub fn new(lines: Vec<String>, fonts: &[impl AsRef<Path>]) -> Result<Self> {
        ensure!(lines.len() >= 2, "at least two messages are needed");
        let read = |path: &Path| -> Result<FontBytes> {
            // Filled in place, so that the peak memory does not count a second copy.
            let mut file =
                std::fs::File::open(path).with_context(|| format!("cannot read {path:?}"))?;
            let mut bytes: FontBytes =
                std::iter::repeat_n(0, file.metadata()?.len() as usize).collect();
            std::io::Read::read_exact(&mut file, Arc::make_mut(&mut bytes))?;
            quadtext::Font::from_bytes(&path.display().to_string(), bytes.clone())?;
            Ok(bytes)
        };
        let fonts = fonts.iter().map(|path| read(path.as_ref())).collect::<Result<_>>()?;
        Ok(Self {
            messages: lines.into_iter().map(|text| Message { text, rich: None }).collect(),
            fonts,
        })
    }

    /// The half that warms an engine, and the half that is timed.
    pub fn halves(&self) -> (&[Message], &[Message]) {
        self.messages.split_at(self.messages.len() / 2)
    }

    /// Gives each message a coloured name, a coloured first word, an image and a link.
    pub fn enriched(mut self) -> Self {
        for (index, message) in self.messages.iter_mut().enumerate() {
            let typed = message.text.replace(['<', '>'], "");
            let (first, rest) = typed.split_at(typed.find(' ').unwrap_or(typed.len()));
            let (name, item) = (format!("player{}", index % 97), format!("[item {}]", index % 89));
            let markup = format!(
                "<color=#88ccff>{name}</color>: <color=#ffd166>{first}</color>{rest} \
                 <quad name=coin size={IMAGE_SIDE} /> <link=item:{index}>{item}</link>"
            );
            message.text = format!("{name}: {typed} \u{fffc} {item}");
            let link = message.text.len() - item.len()..message.text.len();
            let colors = [0..name.len(), name.len() + 2..name.len() + 2 + first.len()];
            message.rich = Some(Box::new(Rich { markup, colors, image: link.start - 4, link }));
        }
        self
    }
}

/// Lines of the same lengths, made of random words that never come twice.
pub fn without_repeats(lines: &[String]) -> Vec<String> {
    let (mut random, mut used) = (fastrand::Rng::with_seed(1), HashSet::new());
    let mut new_word = || loop {
        let word: String = (0..random.usize(4..9)).map(|_| random.lowercase()).collect();
        if used.insert(word.clone()) {
            return word;
        }
    };
    let rewrite = |line: &String| {
        let mut text = new_word();
        while text.len() + 4 < line.len() {
            text = text + " " + &new_word();
        }
        text
    };
    lines.iter().map(rewrite).collect()
}

/// The first 2,000 lines of each file, shuffled together.
pub fn mixed(files: Vec<Vec<String>>) -> Vec<String> {
    let mut lines: Vec<_> =
        files.into_iter().flat_map(|lines| lines.into_iter().take(2000)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut lines);
    lines
}
