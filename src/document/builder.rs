//! Writes a document from left to right. Markup readers use the same builder as the host.

use super::case::CaseChange;
use super::{
    Document, IMAGE_CHAR, Image, Link, LinkId, Marker, Paint, Source, Style, StyledMarker,
};
use crate::{SourceOffset, Warning, WarningKind};
use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;

/// Builds a [`Document`] in code.
///
/// ```
/// use quadtext::{Document, Image, Style};
///
/// let document = Document::builder()
///     .text("You found ")
///     .link("item:42", |link| link.styled(&Style::new().bold(), |bold| bold.text("[Iron Sword]")))
///     .image(Image::sprite("sword"))
///     .build();
/// assert_eq!(document.text(), "You found [Iron Sword]\u{fffc}");
/// ```
#[derive(Debug, Default)]
pub struct DocumentBuilder {
    document: Document,
    style: Style,
    /// Whether what comes next must start a new line.
    owes_line_break: bool,
}

impl DocumentBuilder {
    /// Appends literal text. A U+FFFC in it is no image, and becomes U+FFFD.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let style = std::mem::take(&mut self.style);
        self.push_text(text, &style);
        self.style = style;
        self
    }

    /// Appends an image.
    pub fn image(&mut self, image: Image) -> &mut Self {
        self.push_image(image, &self.style.clone());
        self
    }

    /// Appends a gap, a rule or a page break.
    pub fn marker(&mut self, marker: Marker) -> &mut Self {
        self.push_marker(marker, &self.style.clone());
        self
    }

    /// Adds a name that a [reveal](crate::Label::set_reveal) reports when it gets here.
    pub fn action(&mut self, name: &str) -> &mut Self {
        self.document.actions.push((self.document.text.len(), name.into()));
        self
    }

    /// Applies `style` to whatever `content` appends.
    pub fn styled(
        &mut self,
        style: &Style,
        content: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let outer = self.style.clone();
        self.style.apply(style);
        content(self);
        self.style = outer;
        self
    }

    /// Makes whatever `content` appends a link to `target`, with no look of its own.
    pub fn link(
        &mut self,
        target: &str,
        content: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let style = self.open_link(target);
        self.styled(&style, content)
    }

    /// Takes the document, and leaves the builder empty.
    pub fn build(&mut self) -> Document {
        self.owes_line_break = false;
        std::mem::take(&mut self.document)
    }

    /// A builder that writes over `document`, keeping its buffers.
    pub(crate) fn reusing(mut document: Document) -> Self {
        document.clear();
        Self { document, ..Self::default() }
    }

    /// Adds a link that starts here, and returns the style that puts content into it.
    pub(crate) fn open_link(&mut self, target: &str) -> Style {
        let Document { text, links, .. } = &mut self.document;
        let id = LinkId(links.len() as u32);
        links.push(Link { id, target: target.into(), range: text.len()..text.len() });
        let mut style = Style::new();
        style.paint.link = Some(id);
        style
    }

    /// Makes what was appended from `start` on one isolate, around any replacements in it.
    pub(crate) fn isolate_from(&mut self, start: usize) {
        let range = start..self.len();
        // One that is all of the isolate has nothing to be kept apart from, and gives it its direction.
        self.document.replacements.pop_if(|replacement| *replacement == range);
        if self.needs_isolating(start) {
            self.document.isolates.push(range);
        }
    }

    /// Makes what was appended from `start` on an isolate within the one that is being written.
    #[cfg(feature = "patterns")]
    pub(crate) fn isolate_replacement_from(&mut self, start: usize) {
        if self.needs_isolating(start) {
            self.document.replacements.push(start..self.len());
        }
    }

    /// A number must read with the text around it: isolated, the parts of `05:30` would change places
    /// in Arabic.
    fn needs_isolating(&self, start: usize) -> bool {
        /// How far back the letter before a number may be.
        const REACH: usize = 64;
        let (before, text) = self.document.text.split_at(start);
        let is_number = text.starts_with(char::is_numeric)
            && text.ends_with(char::is_numeric)
            && text
                .chars()
                .all(|c| c.is_numeric() || matches!(c, '.' | ',' | ':' | '/' | '٫' | '٬'));
        // Arabic digits turn what lies between them around, which left-to-right text must not suffer.
        let follows_left_to_right = || {
            let letter = before.chars().rev().take(REACH).find(|c| c.is_alphabetic());
            letter.is_some_and(|c| {
                CodePointMapData::<BidiClass>::new().get(c) == BidiClass::LeftToRight
            })
        };
        !text.is_empty() && (!is_number || (!text.is_ascii() && follows_left_to_right()))
    }

    pub(crate) fn len(&self) -> usize {
        self.document.text.len()
    }

    #[inline]
    pub(crate) fn push_text(&mut self, mut text: &str, style: &Style) {
        if self.owes_line_break {
            text = self.end_line_with_spaces(text);
        }
        if text.is_empty() {
            return;
        }
        match CaseChange::of(style) {
            None => self.append(style, |document| document.push_literal(text)),
            Some(case) => self.push_in_case(text, case, style),
        }
    }

    /// Leaves the spaces that `text` starts with on the line that is about to end, where they make no
    /// blank line or indent. Returns the rest.
    #[cold]
    fn end_line_with_spaces<'a>(&mut self, text: &'a str) -> &'a str {
        let rest = text.trim_start_matches(' ');
        let document = &mut self.document;
        let (start, spaces) = (document.text.len(), text.len() - rest.len());
        if spaces > 0 {
            document.text.push_str(&text[..spaces]);
            let source = (!document.sources.is_empty()).then(|| document.source_of(start + spaces));
            document.sources.extend(source.map(|source| (start + spaces, source)));
        }
        self.owes_line_break = !rest.starts_with(['\n', '\r']);
        rest
    }

    fn push_in_case(&mut self, text: &str, change: CaseChange, style: &Style) {
        let small = style.clone().typography(|set| set.was_lower_case = Some(true));
        let mut start = 0;
        while let Some(first) = text[start..].chars().next() {
            let shrinks = change.shrinks(first);
            let end = text[start..]
                .find(|c| change.shrinks(c) != shrinks)
                .map_or(text.len(), |len| start + len);
            self.append(if shrinks { &small } else { style }, |document| {
                for (at, c) in text[start..end].char_indices() {
                    let (before, after) = (&text[..start + at], &text[start + at + c.len_utf8()..]);
                    document.push_in_case(change, before, c, after);
                }
            });
            start = end;
        }
    }

    pub(crate) fn push_image(&mut self, image: Image, style: &Style) {
        self.append(style, |document| {
            document.images.push((document.text.len(), image));
            document.text.push(IMAGE_CHAR);
        });
    }

    pub(crate) fn push_marker(&mut self, marker: Marker, style: &Style) {
        if matches!(marker, Marker::Rule(_) | Marker::Page) {
            self.end_line();
        }
        let styled = StyledMarker { marker, size: style.font.size, paint: style.paint.clone() };
        self.append(style, |document| document.markers.push((document.text.len(), styled)));
        self.owes_line_break = matches!(marker, Marker::Rule(_));
    }

    /// Makes whatever comes next start a line, unless it would anyway.
    pub(crate) fn end_line(&mut self) {
        let Document { text, markers, .. } = &self.document;
        let after_rule = matches!(markers.last(), Some(&(offset, StyledMarker { marker: Marker::Rule(_), .. })) if offset == text.len());
        self.owes_line_break = after_rule || !self.is_at_line_start();
    }

    fn is_at_line_start(&self) -> bool {
        self.document.text.chars().next_back().is_none_or(|last| last == '\n' || last == '\r')
    }

    #[inline]
    fn append(&mut self, style: &Style, write: impl FnOnce(&mut Document)) {
        if std::mem::take(&mut self.owes_line_break) {
            self.break_line();
        }
        if let Some(indent) = style.block.get().and_then(|block| block.indent) {
            let before =
                self.document.blocks.values().next_back().and_then(|block| block.get()?.indent);
            if before != Some(indent) && !self.is_at_line_start() {
                let gap = StyledMarker {
                    marker: Marker::Position(indent.length),
                    size: indent.em,
                    paint: Paint::default(),
                };
                self.document.markers.push((self.len(), gap));
            }
        }
        let document = &mut self.document;
        let start = document.text.len();
        document.fonts.set_from(start, &style.font);
        document.blocks.set_from(start, &style.block);
        document.paints.set_from(start, &style.paint);
        write(document);
        if let Some(link) = style.paint.link {
            document.links[link.index()].range.end = document.text.len();
        }
    }

    /// Adds a line break that is not in the source, so what was to start here starts after it.
    #[cold]
    fn break_line(&mut self) {
        let Document { text, sources, links, .. } = &mut self.document;
        let unstarted = links.iter_mut().rev().take_while(|link| link.range.start == text.len());
        unstarted.for_each(|link| link.range = text.len() + 1..text.len() + 1);
        sources
            .last_mut()
            .filter(|(start, _)| *start == text.len())
            .into_iter()
            .for_each(|(start, _)| *start += 1);
        text.push('\n');
    }

    /// Makes a link's own text its target, up to the length of any real address.
    pub(crate) fn target_own_text(&mut self, link: LinkId) {
        const LONGEST: usize = 2048;
        let link = &mut self.document.links[link.index()];
        let text = &self.document.text[link.range()];
        link.target = text[..text.floor_char_boundary(LONGEST)].into();
    }

    /// Records that what is appended next comes from `source`.
    pub(crate) fn map_source(&mut self, source: Source) {
        self.document.sources.push((self.document.text.len(), source));
    }

    pub(crate) fn warn(&mut self, offset: SourceOffset, kind: WarningKind) {
        self.document.warnings.push(Warning { offset, kind });
    }
}
