//! The styles and tags that the host defines.

use super::action::{Action, Reading, Refusal};
use super::tag::{Attribute, Tag, find_attribute};
use crate::{Image, Style};
use smol_str::{SmolStr, StrExt};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// What one of the host's own tags stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Meaning {
    /// A style that lasts until the tag is closed.
    Style(Style),
    /// A link to this target, in this style, until the tag is closed.
    Link(String, Style),
    /// An image.
    Image(Image),
    /// Literal text.
    Text(String),
}

/// One of the host's own tags, as it was written.
#[derive(Clone, Copy, Debug)]
pub struct HostTag<'a> {
    value: Option<&'a str>,
    attributes: &'a [Attribute<'a>],
}

impl<'a> HostTag<'a> {
    /// The `x` of `<tag=x>`.
    pub fn value(self) -> Option<&'a str> {
        self.value
    }

    /// The `x` of `<tag name=x>`. Letter case is ignored in `name`.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        find_attribute(self.attributes, name)
    }
}

type Callback = Arc<dyn Fn(HostTag<'_>) -> Option<Meaning> + Send + Sync>;

/// By name, in lower case.
#[derive(Clone, Default)]
pub(super) struct Definitions {
    styles: BTreeMap<SmolStr, Style>,
    tags: BTreeMap<SmolStr, Callback>,
}

impl Definitions {
    pub fn add_style(&mut self, name: &str, style: Style) {
        self.styles.insert(name.to_lowercase_smolstr(), style);
    }

    pub fn add_tag(
        &mut self,
        name: &str,
        meaning: impl Fn(HostTag<'_>) -> Option<Meaning> + Send + Sync + 'static,
    ) {
        self.tags.insert(name.to_lowercase_smolstr(), Arc::new(meaning));
    }

    pub fn style(&self, name: &str) -> Option<&Style> {
        self.styles.get(&name.to_lowercase_smolstr())
    }

    /// Reads the tag at the start of `source`, if it is one of the host's.
    #[inline]
    pub fn read<'a>(&self, source: &'a str) -> Option<Reading<'a>> {
        if self.tags.is_empty() {
            return None;
        }
        let mut tag = Tag::scan(source).filter(Tag::has_only_values)?;
        let meaning = self.tags.get(&tag.name)?;
        if tag.is_closer {
            return Some(Ok((Action::Close(tag.name), tag.len)));
        }
        tag.drop_closing_slash();
        let meaning = meaning(HostTag { value: tag.value, attributes: &tag.attributes });
        let action = match meaning {
            Some(Meaning::Style(style)) => Action::Open(tag.name, style),
            Some(Meaning::Link(target, style)) => {
                Action::OpenLink { key: tag.name, target: target.into(), style }
            }
            Some(Meaning::Image(image)) => Action::Image { image, link: None },
            Some(Meaning::Text(text)) => Action::Text(text.into()),
            None => {
                return Some(Err(Refusal::BadValue {
                    tag: tag.name,
                    expected: "a value that the host knows",
                }));
            }
        };
        Some(Ok((action, tag.len)))
    }
}

impl fmt::Debug for Definitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definitions")
            .field("styles", &self.styles)
            .field("tags", &self.tags.keys())
            .finish()
    }
}
