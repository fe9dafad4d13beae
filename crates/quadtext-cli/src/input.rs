//! Text from an argument, a file or standard input.

use crate::arguments::{self, Source, Syntax};
use anyhow::{Context, Result, bail};
use quadtext::markup::{Dialect, Parser, Template};
use quadtext::{Document, Engine};
use std::cell::OnceCell;
use std::io::Read;
use std::path::Path;

/// Tagged text, with a name to use in messages.
pub struct Input {
    pub name: String,
    pub text: String,
    each_line: bool,
    pub parser: Parser,
    is_player: bool,
    player_template: OnceCell<Template>,
}

impl Input {
    pub fn read(source: &Source) -> Result<Self> {
        match &source.file {
            Some(path) => Self::open(path, &source.syntax),
            None => Ok(Self::new(
                "the text".to_owned(),
                source.text.clone().unwrap_or_default(),
                &source.syntax,
            )),
        }
    }

    pub fn open(path: &Path, syntax: &Syntax) -> Result<Self> {
        Ok(Self::new(name_of(path), read_text(path)?, syntax))
    }

    fn new(name: String, text: String, syntax: &Syntax) -> Self {
        let parser = Parser::new().dialect(match syntax.dialect {
            arguments::Dialect::Unity => Dialect::Unity,
            arguments::Dialect::Ngui => Dialect::Ngui,
            arguments::Dialect::Bbcode => Dialect::BbCode,
        });
        Self {
            name,
            text,
            each_line: syntax.each_line,
            is_player: syntax.player,
            player_template: OnceCell::new(),
            parser: if syntax.escapes { parser.decode_escapes() } else { parser },
        }
    }

    /// The source of each document.
    pub fn sources(&self) -> Vec<&str> {
        if self.each_line { self.text.split('\n').collect() } else { vec![&self.text] }
    }

    /// Parses the source at `index`.
    pub fn parse(&self, index: usize, source: &str, engine: &Engine) -> Result<Document> {
        let document = self.parse_text(source, engine);
        document.with_context(|| format!("cannot lay out {}", self.place(index)))
    }

    /// Parses any `source` in this input's syntax.
    pub fn parse_text(&self, source: &str, engine: &Engine) -> Result<Document> {
        if self.is_player {
            let template =
                self.player_template.get_or_init(|| crate::chat::template("{text}", engine));
            return Ok(template.fill(&[("text", source)])?);
        }
        Ok(self.parser.parse(source)?)
    }

    /// Names the source at `index`.
    pub fn place(&self, index: usize) -> String {
        if self.each_line {
            format!("line {} of {}", index + 1, self.name)
        } else {
            self.name.clone()
        }
    }
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { format!("{path:?}") }
}

/// The text of a file, with `\n` between its lines and none after the last.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.with_context(|| format!("cannot read {}", name_of(path)))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) {
        let (name, line) = (name_of(path), text[..at].split('\n').count());
        bail!("cannot read {name}: line {line} is not UTF-8 text; save the file as UTF-8");
    }
    text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
    Ok(text)
}
