//! Writes what a player typed into a document, as one isolate. It has a stack of tags to itself,
//! so it can neither close the template's nor leave its own open.

use super::allowed;
use super::rules::Rules;
use crate::document::is_newline;
use crate::markup::Parser;
use crate::markup::action::{Action, Context, Key};
use crate::{DocumentBuilder, LinkId, Style};
use std::borrow::Cow;

pub(super) fn write(
    text: &str,
    rules: Option<&Rules>,
    parser: &Parser,
    around: &Style,
    builder: &mut DocumentBuilder,
) {
    let text = limit_line_breaks(text, rules.map_or(0, |rules| rules.max_line_breaks));
    builder.isolate(|builder| match rules {
        None => builder.push_text(&text, around),
        Some(rules) => {
            let (open, style, images_left) = (Vec::new(), around.clone(), rules.max_images);
            let bare_links = Vec::new();
            Typist { rules, parser, around, builder, open, bare_links, style, images_left }
                .write(&text);
        }
    });
}

fn limit_line_breaks(text: &str, mut allowed: usize) -> Cow<'_, str> {
    if !text.contains(is_newline) {
        return text.into();
    }
    let (mut limited, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        if !is_newline(c) {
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
    around: &'a Style,
    pub builder: &'a mut DocumentBuilder,
    open: Vec<(Key, Style)>,
    /// The links whose target is their text, which is known only at the end.
    bare_links: Vec<LinkId>,
    /// The template's style under the player's open tags.
    pub style: Style,
    pub images_left: usize,
}

impl Typist<'_> {
    fn write(&mut self, text: &str) {
        let mut written = 0;
        for start in self.parser.brackets(if self.rules.tags.is_empty() { "" } else { text }) {
            let context = Context { parser: self.parser, style: &self.style };
            if start >= written
                && let Some((action, len)) = allowed::read(&text[start..], self.rules, context)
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
        self.bare_links.iter().for_each(|&link| self.builder.target_own_text(link));
    }

    #[cfg(not(feature = "patterns"))]
    fn write_literal(&mut self, text: &str) {
        self.builder.push_text(text, &self.style);
    }

    /// What the template makes a link stays that link.
    pub fn may_link(&self) -> bool {
        self.style.paint.link.is_none()
    }

    fn can_apply(&self, action: &Action<'_>) -> bool {
        let has_room = self.open.len() < self.parser.limits.open_tags;
        match action {
            Action::Close(key) => self.open.iter().any(|(open, _)| open == key),
            Action::Image { .. } => self.images_left > 0,
            Action::OpenLink { .. } => has_room && self.may_link(),
            _ => has_room,
        }
    }

    fn apply(&mut self, action: Action<'_>) {
        match action {
            Action::Open(key, style) => self.push(key, style),
            Action::Replace(key, style) => {
                self.close(&key);
                self.push(key, style);
            }
            Action::OpenLink { key, target, mut style } => {
                style.apply(&self.builder.open_link(&target));
                self.bare_links
                    .extend(style.paint.link.filter(|_| target.is_empty() && key == "url"));
                self.push(key, style);
            }
            Action::Close(key) => self.close(&key),
            Action::Image { image, .. } => {
                self.images_left -= 1;
                self.builder.push_image(image, &self.style);
            }
            _ => {}
        }
    }

    fn push(&mut self, key: Key, style: Style) {
        self.style.apply(&style);
        self.open.push((key, style));
    }

    fn close(&mut self, key: &Key) {
        if let Some(latest) = self.open.iter().rposition(|(open, _)| open == key) {
            self.open.remove(latest);
            self.style.clone_from(self.around);
            self.open.iter().for_each(|(_, style)| self.style.apply(style));
        }
    }
}
