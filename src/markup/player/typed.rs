//! Writes what a player typed into a document, as one isolate. It has a stack of tags to itself,
//! so it can neither close the template's nor leave its own open.

use super::allowed;
use super::rules::Rules;
use crate::document::is_newline;
use crate::markup::Parser;
use crate::markup::action::Action;
use crate::markup::stack::TagStack;
use crate::{DocumentBuilder, Style};
use std::borrow::Cow;

pub(super) fn write(
    text: &str,
    rules: Option<&Rules>,
    parser: &Parser,
    around: &Style,
    builder: &mut DocumentBuilder,
) {
    let text = tamed(text, rules.map_or(0, |rules| rules.max_line_breaks));
    builder.isolate(|builder| match rules {
        None => builder.push_text(&text, around),
        Some(rules) => {
            let (tags, images_left) = (TagStack::new(parser, around.clone()), rules.max_images);
            Typist { rules, parser, builder, tags, images_left }.write(&text);
        }
    });
}

/// These draw letters in reverse, which can make one name or address look like another.
const OVERRIDES: [char; 2] = ['\u{202d}', '\u{202e}'];

/// `text` without direction overrides, and with no more line breaks than are `allowed`.
fn tamed(text: &str, mut allowed: usize) -> Cow<'_, str> {
    if !text.contains(|c| is_newline(c) || OVERRIDES.contains(&c)) {
        return text.into();
    }
    let (mut limited, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        if OVERRIDES.contains(&c) {
            limited.push(char::REPLACEMENT_CHARACTER);
        } else if !is_newline(c) {
            limited.push(c);
        } else {
            chars.next_if(|&next| (c, next) == ('\r', '\n'));
            limited.push(if allowed > 0 { '\n' } else { ' ' });
            allowed = allowed.saturating_sub(1);
        }
    }
    limited.into()
}

pub(super) struct Typist<'a> {
    pub rules: &'a Rules,
    pub parser: &'a Parser,
    pub builder: &'a mut DocumentBuilder,
    /// The player's, over the template's style.
    pub tags: TagStack<'a>,
    pub images_left: usize,
}

impl Typist<'_> {
    fn write(&mut self, text: &str) {
        let mut written = 0;
        for start in self.parser.brackets(if self.rules.tags.is_empty() { "" } else { text }) {
            if start >= written
                && let Some((action, len)) =
                    allowed::read(&text[start..], self.rules, self.tags.context())
                && self.can_apply(&action)
            {
                self.write_literal(&text[written..start]);
                written = start;
                // The text before the tag may have used up the images.
                if self.can_apply(&action) {
                    self.apply(action);
                    written += len;
                }
            }
        }
        self.write_literal(&text[written..]);
        self.tags.finish(self.builder);
    }

    #[cfg(not(feature = "patterns"))]
    fn write_literal(&mut self, text: &str) {
        self.builder.push_text(text, self.tags.style());
    }

    /// What the template makes a link stays that link.
    pub fn may_link(&self) -> bool {
        self.tags.style().paint.link.is_none()
    }

    fn can_apply(&self, action: &Action<'_>) -> bool {
        let has_room = !self.tags.is_full();
        match action {
            Action::Close(key) => self.tags.can_close(key),
            Action::Image { .. } => self.images_left > 0,
            Action::OpenLink { .. } => has_room && self.may_link(),
            _ => has_room,
        }
    }

    fn apply(&mut self, action: Action<'_>) {
        match action {
            Action::Image { image, .. } => {
                self.images_left -= 1;
                self.builder.push_image(image, self.tags.style());
            }
            other => self.tags.apply(other, self.builder),
        }
    }
}
