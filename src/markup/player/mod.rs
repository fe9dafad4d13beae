//! Player text. It is never pasted into markup: a [`template`] is read by itself, and the text for
//! each hole is [`typed`] straight into the document, under the hole's [`rules`].

#[cfg(feature = "patterns")]
mod address;
mod allowed;
mod filler;
mod holes;
#[cfg(feature = "patterns")]
mod patterns;
#[cfg(feature = "patterns")]
mod replacement;
mod rules;
mod template;
mod typed;

#[cfg(feature = "patterns")]
pub use patterns::{Found, PatternError};
#[cfg(feature = "patterns")]
pub use replacement::Replacement;
pub use rules::Rules;
pub use template::{FillError, Template};

use super::tag::Tag;
use super::{Dialect, Parser, bbcode, ngui, unity};

/// The shape of the tag at the start of `source`, as the parser's dialect sees it.
fn scan<'a>(parser: &Parser, source: &'a str) -> Option<Tag<'a>> {
    match parser.dialect {
        Dialect::Unity => unity::scan(source),
        Dialect::Ngui => ngui::scan(source),
        Dialect::BbCode => bbcode::scan(source),
    }
}
