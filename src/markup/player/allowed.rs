//! Finds the tags in a player's text that the rules allow, and holds each to their bounds.

use super::rules::Rules;
use super::scan;
use crate::document::{ImageSize, ImageSource, Looks, Typography};
use crate::markup::action::{Action, Context};
use crate::markup::stack::TagStack;
use crate::{DocumentBuilder, IMAGE_CHAR, Image, ImageAlign, Size, Style};
use std::borrow::Cow;
use std::ops::Range;

/// What a player typed, with its tags apart, so that rules can match across them.
pub(super) struct Typed<'a> {
    pub text: Cow<'a, str>,
    pub tags: Vec<TypedTag<'a>>,
}

pub(super) struct TypedTag<'a> {
    /// Its place in the text: empty, or the one character that stands for an image.
    pub text: Range<usize>,
    pub source: &'a str,
    pub action: Action<'a>,
}

impl<'a> Typed<'a> {
    /// Whether a tag counts depends on those before it, so they are tried out on `stack`.
    pub fn read(source: &'a str, rules: &Rules, mut stack: TagStack<'_>) -> Self {
        if rules.tags.is_empty() {
            return Self { text: source.into(), tags: Vec::new() };
        }
        let (mut text, mut tags, mut copied) = (String::new(), Vec::new(), 0);
        let mut scratch = DocumentBuilder::default();
        for start in stack.context().parser.brackets(source) {
            if start >= copied
                && let Some((action, len)) = read(&source[start..], rules, stack.context())
                && can_apply(&action, &stack)
            {
                text.push_str(&source[copied..start]);
                copied = start + len;
                let place = text.len();
                text.extend(matches!(action, Action::Image { .. }).then_some(IMAGE_CHAR));
                stack.apply(action.clone(), &mut scratch);
                tags.push(TypedTag {
                    text: place..text.len(),
                    source: &source[start..copied],
                    action,
                });
            }
        }
        Self { text: (text + &source[copied..]).into(), tags }
    }
}

fn can_apply(action: &Action<'_>, stack: &TagStack<'_>) -> bool {
    match action {
        Action::Close(key) => stack.can_close(key),
        // What the template makes a link stays that link.
        Action::OpenLink { .. } if stack.style().paint.link.is_some() => false,
        _ => stack.has_room_for(action),
    }
}

/// The tag at the start of `text`, and its length. Only opening, closing and images are given.
fn read<'a>(text: &'a str, rules: &Rules, context: Context<'_>) -> Option<(Action<'a>, usize)> {
    // Each `noparse` would search the rest of the text for its closer.
    let name = scan(context.parser, text).map(|tag| tag.name).filter(|name| name != "noparse")?;
    let (mut action, len) = context.parser.read_tag(text, context).ok()?;
    // A key is the name that all forms of a tag share, such as `color` for `<#f00>`.
    let key = match &mut action {
        Action::Open(key, style)
        | Action::Replace(key, style)
        | Action::OpenLink { key, style, .. } => {
            bound_style(style, rules)?;
            &*key
        }
        Action::Close(key) => &*key,
        Action::Image { image, link } => {
            *link = None;
            bound_image(image)?;
            &name
        }
        _ => return None,
    };
    (rules.tags.contains(key) || rules.tags.contains(&name)).then_some((action, len))
}

/// Refuses what moves text or spreads its ink.
fn bound_style(style: &mut Style, rules: &Rules) -> Option<()> {
    let moves = |set: &Typography| {
        set.rise.is_some()
            || set.stretch.is_some()
            || set.letter_spacing.is_some()
            || set.cell_width.is_some()
    };
    let spreads =
        |set: &Looks| set.outline_width.is_some() || set.shadow.is_some() || set.rotation.is_some();
    let Style { font, block, paint } = style;
    if block.get().is_some()
        || font.typography.get().is_some_and(moves)
        || paint.looks.get().is_some_and(spreads)
    {
        return None;
    }
    font.size = font.size.map(|size| {
        let times = size.resolve(Style::DEFAULT_SIZE) / Style::DEFAULT_SIZE;
        Size::Times(times.max(*rules.sizes.start()).min(*rules.sizes.end()))
    });
    if paint.looks.get().is_some() {
        // With their default parameters, effects stay near their line and do not strobe.
        fn reset<T: Default>(effect: &mut Option<T>) {
            *effect = effect.as_ref().map(|_| T::default());
        }
        let looks = paint.looks.edit();
        reset(&mut looks.wave);
        reset(&mut looks.shake);
        reset(&mut looks.tornado);
        reset(&mut looks.rainbow);
        reset(&mut looks.pulse);
    }
    Some(())
}

/// A player's image is a whole sprite, at the height of the text, and copies as what it shows.
fn bound_image(image: &mut Image) -> Option<()> {
    (image.size, image.align) = (ImageSize::default(), ImageAlign::default());
    (image.alt, image.anchor, image.region) = (None, None, None);
    matches!(image.source, ImageSource::Name(_) | ImageSource::Index(_)).then_some(())
}
