//! The tags that Unity's dialect and Godot's write alike. NGUI has the first few too.

use super::action::{Action, Context, Definition, Expected, Outcome, flag, open, text};
use super::tag::Tag;
use super::{Dialect, color, value};
use crate::{Color, Length, Marker, Pulse, Rainbow, Rule, Shake, Style, Tornado, Wave};

const GODOT_RULE: Rule = Rule { width: Length::Fraction(0.9), thickness: 2.0, color: None };

impl Style {
    /// Applies `set` if the tag has given a `value`.
    pub(super) fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

pub(super) fn basic(name: &str) -> Option<Definition> {
    Some(match name {
        "b" => (&[], |tag, _| flag(tag, Style::new().bold())),
        "i" => (&["angle"], |tag, _| flag(tag, Style::new().italic())),
        "u" => {
            (&["color"], |tag, context| open(tag, Style::new().underline(own_color(tag, context)?)))
        }
        "s" => (&["color"], |tag, context| {
            open(tag, Style::new().strikethrough(own_color(tag, context)?))
        }),
        _ => return None,
    })
}

pub(super) fn definition(name: &str) -> Option<Definition> {
    Some(match name {
        "color" => {
            (&[], |tag, context| open(tag, colored(tag.required(color::reader(context))?, context)))
        }
        "lang" => (&[], |tag, _| open(tag, Style::new().language(tag.required(value::text)?))),
        "br" => (&[], |_, _| text("\n")),
        "zwj" => (&[], |_, _| text("\u{200d}")),
        "shy" => (&[], |_, _| text("\u{ad}")),
        "hr" => (&["width", "height", "color", "align"], rule),
        "wave" => (&["amp", "freq", "connected"], |tag, _| {
            let mut wave = Wave::default();
            tag.numbers([("amp", &mut wave.amp), ("freq", &mut wave.freq)])?;
            flag(tag, Style::new().effect(wave))
        }),
        "shake" => (&["rate", "level", "connected"], |tag, _| {
            let mut shake = Shake::default();
            tag.numbers([("rate", &mut shake.rate), ("level", &mut shake.level)])?;
            flag(tag, Style::new().effect(shake))
        }),
        "tornado" => (&["radius", "freq", "connected"], |tag, _| {
            let mut tornado = Tornado::default();
            tag.numbers([("radius", &mut tornado.radius), ("freq", &mut tornado.freq)])?;
            flag(tag, Style::new().effect(tornado))
        }),
        "rainbow" => (&["freq", "sat", "val", "speed"], |tag, _| {
            let mut rainbow = Rainbow::default();
            let Rainbow { freq, sat, val, speed } = &mut rainbow;
            tag.numbers([("freq", freq), ("sat", sat), ("val", val), ("speed", speed)])?;
            flag(tag, Style::new().effect(rainbow))
        }),
        "pulse" => (&["freq", "color", "ease"], |tag, context| {
            let mut pulse = Pulse::default();
            tag.numbers([("freq", &mut pulse.freq), ("ease", &mut pulse.ease)])?;
            pulse.color = own_color(tag, context)?.unwrap_or(pulse.color);
            open(tag, Style::new().effect(pulse))
        }),
        _ => return basic(name),
    })
}

/// Scans a tag whose value may hold spaces without quotes. For the tags in `always` it runs to the
/// closing bracket. For those in `if_need_be` it does unless the rest reads as attributes, so that
/// both `<font=Noto Sans>` and `<font=Inter material=Glow>` work.
#[inline]
pub(super) fn scan<'a>(source: &'a str, always: &[&str], if_need_be: &[&str]) -> Option<Tag<'a>> {
    match Tag::scan_with_spaces(source, always) {
        Some(tag) if tag.has_only_values() => Some(tag),
        _ => Tag::scan_with_spaces(source, if_need_be),
    }
}

/// The colour that is the tag's value or its `color` attribute.
pub(super) fn own_color(tag: &Tag<'_>, context: Context<'_>) -> Result<Option<Color>, Expected> {
    tag.value.or(tag.attribute("color")).map(color::reader(context)).transpose()
}

/// A colour brings its own alpha, whatever an earlier `<alpha>` set.
#[inline]
pub(super) fn colored(color: Color, context: Context<'_>) -> Style {
    let alpha = context.style.paint.alpha.map(|_| color.a);
    let is_tinted = context.style.paint.is_tinted.map(|_| false);
    Style::new().color(color).painted(|set| (set.alpha, set.is_tinted) = (alpha, is_tinted))
}

/// No engine has a closer for it, so each takes the place of the last.
pub(super) fn alpha(alpha: u8, style: Style) -> Action<'static> {
    Action::Replace("alpha".into(), style.painted(|set| set.alpha = Some(alpha)))
}

fn rule<'a>(tag: &mut Tag<'a>, context: Context<'_>) -> Outcome<'a> {
    tag.drop_closing_slash();
    let mut rule =
        if context.parser.dialect == Dialect::BbCode { GODOT_RULE } else { Rule::default() };
    rule.color = own_color(tag, context)?;
    rule.width = tag.optional("width", value::positive_length)?.unwrap_or(rule.width);
    tag.numbers([("height", &mut rule.thickness)])?;
    Ok(Action::Marker(Marker::Rule(rule)))
}
