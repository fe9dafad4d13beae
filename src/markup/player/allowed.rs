//! Reads a tag that a player typed, if the rules allow it, and holds it to their bounds.

use super::rules::Rules;
use super::scan;
use crate::document::{ImageSize, ImageSource, Looks, Typography};
use crate::markup::action::{Action, Context};
use crate::{Image, ImageAlign, Size, Style};

/// The tag at the start of `text`, and its length. Only opening, closing and images are given.
pub(super) fn read<'a>(
    text: &'a str,
    rules: &Rules,
    context: Context<'_>,
) -> Option<(Action<'a>, usize)> {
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
    image.alt = None;
    matches!(image.source, ImageSource::Name(_) | ImageSource::Index(_)).then_some(())
}
