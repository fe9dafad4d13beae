//! Writes what a player typed into a document, as one isolate. It has a stack of tags to itself,
//! so it can neither close the template's nor leave its own open.

use super::allowed::{Typed, TypedTag};
use super::rules::Rules;
use crate::document::is_newline;
use crate::markup::Parser;
use crate::markup::action::Action;
use crate::markup::stack::TagStack;
use crate::{DocumentBuilder, Style};
use std::borrow::Cow;
use std::iter::Peekable;
use std::ops::Range;

pub(super) fn write(
    text: &str,
    rules: Option<&Rules>,
    parser: &Parser,
    around: &Style,
    builder: &mut DocumentBuilder,
) {
    let text = tamed(text, rules.map_or(0, |rules| rules.max_line_breaks));
    let start = builder.len();
    match rules {
        None => builder.push_text(&text, around),
        Some(rules) => {
            let typed = Typed::read(&text, rules, TagStack::new(parser, around.clone()));
            let (tags, images_left) = (TagStack::new(parser, around.clone()), rules.max_images);
            Typist { rules, builder, tags, images_left }.finish_with(typed);
        }
    }
    builder.isolate_from(start);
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

/// A player's tags that are yet to be acted on.
pub(super) type Tags<'a> = Peekable<std::vec::IntoIter<TypedTag<'a>>>;

pub(super) struct Typist<'a> {
    #[cfg_attr(not(feature = "patterns"), expect(dead_code))]
    pub rules: &'a Rules,
    pub builder: &'a mut DocumentBuilder,
    /// The player's, over the template's style.
    pub tags: TagStack<'a>,
    pub images_left: usize,
}

impl Typist<'_> {
    fn finish_with(mut self, typed: Typed<'_>) {
        self.write(typed);
        self.tags.finish(self.builder);
    }

    fn write(&mut self, Typed { text, tags }: Typed<'_>) {
        let (mut tags, written) = (tags.into_iter().peekable(), 0);
        #[cfg(feature = "patterns")]
        let written = self.write_replacements(&text, written, &mut tags);
        self.write_literal(&text, written..text.len(), &mut tags);
    }

    /// Writes `range` of `text`, and acts on the `tags` up to its end.
    pub fn write_literal(
        &mut self,
        text: &str,
        Range { mut start, end }: Range<usize>,
        tags: &mut Tags<'_>,
    ) {
        while let Some(tag) = tags.next_if(|tag| tag.text.end <= end) {
            self.builder.push_text(&text[start..tag.text.start.max(start)], self.tags.style());
            start = tag.text.end.max(start);
            self.apply(tag);
        }
        self.builder.push_text(&text[start..end], self.tags.style());
    }

    fn apply(&mut self, tag: TypedTag<'_>) {
        match tag.action {
            Action::Image { .. } if self.images_left == 0 => {
                self.write(Typed { text: tag.source.into(), tags: Vec::new() })
            }
            Action::Image { image, .. } => {
                self.images_left -= 1;
                self.builder.push_image(image, self.tags.style());
            }
            other => self.tags.apply(other, self.builder),
        }
    }
}
