//! The text and the XML syntax, which have the same tags and attributes. Exporters add their own
//! of both and write fractions, so what is not needed is not read.

use super::description::{CHARSETS, Char, Description};

struct Tag<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
}

pub(super) fn read(text: &str) -> Result<Description, String> {
    let mut reader = Reader::default();
    if text.trim_start().starts_with('<') {
        let document =
            roxmltree::Document::parse(text.trim_start()).map_err(|error| error.to_string())?;
        for node in document.descendants().filter(roxmltree::Node::is_element) {
            let attributes = node.attributes().map(|pair| (pair.name(), pair.value())).collect();
            let line = || document.text_pos_at(node.range().start).row;
            let tag = Tag { name: node.tag_name().name(), attributes };
            reader.add(&tag).map_err(|cause| format!("line {}: {cause}", line()))?;
        }
    } else {
        for (text, line) in text.lines().zip(1..) {
            reader.add(&Tag::split(text)).map_err(|cause| format!("line {line}: {cause}"))?;
        }
    }
    let Reader { description, chars_stated, chars_read } = reader;
    // Some exporters count one too many, or count the picture for missing characters.
    if chars_read + 1 < chars_stated {
        return Err(format!("it is cut short after {chars_read} of its {chars_stated} characters"));
    }
    Ok(description)
}

#[derive(Default)]
struct Reader {
    description: Description,
    chars_stated: u32,
    chars_read: u32,
}

impl Reader {
    fn add(&mut self, tag: &Tag<'_>) -> Result<(), String> {
        let font = &mut self.description;
        match tag.name {
            "info" => {
                font.face = tag.text("face").unwrap_or_default().to_owned();
                // The sign tells how the exporter measured. Either way it is the size to ask for.
                font.size = tag.number_or::<i16>("size", 0)?.unsigned_abs();
                [font.is_bold, font.is_italic] = ["bold", "italic"].map(|key| tag.is_set(key));
                let charset = tag.text("charset").filter(|_| !tag.is_set("unicode"));
                let known = CHARSETS.iter().find(|&&(name, ..)| Some(name) == charset);
                font.code_page = known.map(|&(.., code_page)| code_page);
            }
            "common" => {
                font.line_height = tag.number("lineHeight")?;
                font.base = tag.number_or("base", 0)?;
                font.is_packed = tag.is_set("packed");
                let keys = ["alphaChnl", "redChnl", "greenChnl", "blueChnl"];
                font.channels = keys.map(|key| tag.number(key).unwrap_or(0));
            }
            "page" => {
                let file = tag.text("file").ok_or("the page has no file")?;
                font.pages.insert(tag.number_or("id", 0)?, file.to_owned());
            }
            "chars" => self.chars_stated = tag.number_or("count", 0)?,
            "char" => {
                // -1 is also written unsigned.
                font.add_char(tag.number::<i64>("id")? as i32, tag.char()?);
                self.chars_read += 1;
            }
            "kerning" => {
                font.add_kerning(
                    tag.number("first")?,
                    tag.number("second")?,
                    tag.number("amount")?,
                );
            }
            "distanceField" if tag.text("fieldType") != Some("none") => {
                return Err("its pages are distance fields; export plain bitmaps".to_owned());
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'a> Tag<'a> {
    /// A line such as `page id=0 file="two words.png"`.
    fn split(line: &'a str) -> Self {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let ((name, mut rest), mut attributes) = (word(line.trim()), Vec::new());
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                // Hiero leaves no space between a long id and the next key.
                None if key.trim() == "id" => {
                    after.split_at(after.find(['x', ' ', '\t']).unwrap_or(after.len()))
                }
                None => word(after),
            };
            // Nothing is escaped, so `letter="""` leaves a quotation mark before the next key.
            attributes.push((key.split_whitespace().next_back().unwrap_or_default(), value));
        }
        Self { name, attributes }
    }

    fn char(&self) -> Result<Char, String> {
        Ok(Char {
            page: self.number_or("page", 0)?,
            origin: (self.number("x")?, self.number("y")?).into(),
            size: (self.number("width")?, self.number("height")?).into(),
            offset: (self.number_or("xoffset", 0)?, self.number_or("yoffset", 0)?).into(),
            advance: self.number("xadvance")?,
            channels: self.number_or("chnl", 0)?,
        })
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.attributes.iter().find(|&&(name, _)| name == key).map(|&(_, value)| value)
    }

    fn is_set(&self, key: &str) -> bool {
        matches!(self.text(key), Some("1" | "true"))
    }

    fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T, String> {
        let text = self.text(key).ok_or_else(|| format!("{:?} has no {key}", self.name))?;
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        let whole = number.and_then(|number| T::try_from(number.round() as i64).ok());
        whole.ok_or_else(|| format!("{key} cannot be {text:?}"))
    }

    fn number_or<T: TryFrom<i64>>(&self, key: &str, default: T) -> Result<T, String> {
        if self.text(key).is_some() { self.number(key) } else { Ok(default) }
    }
}
