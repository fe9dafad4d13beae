//! Player text. It is never pasted into markup: a [`template`] is read by itself, and the text for
//! each hole is [`typed`] straight into the document, under the hole's [`rules`].

#[cfg(feature = "patterns")]
mod address;
mod allowed;
mod holes;
#[cfg(feature = "patterns")]
mod patterns;
mod rules;
mod template;
mod typed;

#[cfg(feature = "patterns")]
pub use patterns::{Found, PatternError, Replacement};
pub use rules::Rules;
pub use template::{FillError, Template};
