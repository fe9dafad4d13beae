//! Every translation of a gettext catalogue, or the source text where there is none.
//!
//! `ferrocat-po` keeps no positions. So it is given the file with each quoted string replaced by
//! a serial number, and each message that it returns lists the strings that make it up.

use super::entry::Entry;
use anyhow::{Result, anyhow, bail, ensure};
use ferrocat_po::{PoItem, parse_po, unescape_string};
use std::fmt::Write;

/// The parser sets aside room for every plural form up to the one that a line names.
const MOST_PLURAL_FORMS: usize = 100;

/// What stands between the quotes on one line.
struct Literal<'a> {
    written: &'a str,
    offset: usize,
    line: usize,
}

pub fn entries(file: &str) -> Result<Vec<Entry>> {
    let (numbered, literals) = number_literals(file)?;
    let catalogue = parse_po(&numbered).map_err(|error| match error.position() {
        Some(position) => anyhow!("line {} is not gettext's syntax: {error}", position.line()),
        None => error.into(),
    })?;
    let mut entries = Vec::new();
    for message in &catalogue.items {
        entries.extend(shown(message, &literals)?);
    }
    Ok(entries)
}

/// The strings that a player can see of one message.
fn shown(message: &PoItem, literals: &[Literal]) -> Result<Vec<Entry>> {
    let singular = join(&message.msgid, literals)?;
    if singular.text.is_empty() && message.msgctxt.is_none() {
        // This is the catalogue's header.
        return Ok(Vec::new());
    }
    // The parser pads the forms with empty ones, which no line of the file stands for.
    let forms = message.msgstr.iter().filter(|numbers| !numbers.is_empty());
    let mut shown = forms.map(|form| join(form, literals)).collect::<Result<Vec<_>>>()?;
    let is_missing = |form: &Entry| form.text.is_empty();
    let lacks_plural = shown.iter().all(is_missing) || shown.iter().skip(1).any(is_missing);
    if shown.first().is_none_or(is_missing) {
        shown.push(singular);
    }
    if let Some(plural) = message.msgid_plural.as_ref().filter(|_| lacks_plural) {
        shown.push(join(plural, literals)?);
    }
    Ok(shown)
}

/// Returns the file with `"0 "`, `"1 "` and so on for its strings, and those strings. Comments,
/// which obsolete messages are too, become blank lines.
fn number_literals(file: &str) -> Result<(String, Vec<Literal<'_>>)> {
    let (mut numbered, mut literals, mut start) = (String::new(), Vec::new(), 0);
    for (text, line) in file.split('\n').zip(1..) {
        if !text.trim().is_empty() && !text.trim_start().starts_with('#') {
            let quoted = text.trim_end().strip_suffix('"').and_then(|text| text.split_once('"'));
            let Some((keyword, written)) = quoted else {
                bail!("line {line} is neither a comment nor ends in a string in quotes");
            };
            let form = keyword.split(['[', ']']).nth(1).unwrap_or("0");
            let is_form = form.parse().is_ok_and(|form: usize| form < MOST_PLURAL_FORMS);
            ensure!(is_form, "line {line} has {form:?} for the number of a plural form");
            write!(numbered, "{keyword}\"{} \"", literals.len())?;
            literals.push(Literal { written, offset: start + keyword.len() + 1, line });
        }
        numbered.push('\n');
        start += text.len() + 1;
    }
    Ok((numbered, literals))
}

/// The string that the literals with these `numbers` make together.
fn join(numbers: &str, literals: &[Literal]) -> Result<Entry> {
    let mut entry = Entry::default();
    for number in numbers.split_whitespace() {
        let literal = &literals[number.parse::<usize>()?];
        append(literal, &mut entry).map_err(|error| anyhow!("line {}: {error}", literal.line))?;
    }
    Ok(entry)
}

fn append(literal: &Literal, entry: &mut Entry) -> Result<()> {
    // The bytes of a character that is written as several escapes, and where the first stands.
    let (mut bytes, mut start) = (Vec::new(), 0);
    let mut at = 0;
    for c in unescape_string(literal.written)?.chars() {
        if bytes.is_empty() {
            start = literal.offset + at;
        }
        let (length, is_byte) = match &literal.written.as_bytes()[at..] {
            [b'"', ..] => bail!("a quote inside a string needs a backslash before it"),
            [b'\\', b'x', ..] => (r"\x00".len(), true),
            [b'\\', digits @ ..] if matches!(digits, [b'0'..=b'7', ..]) => {
                let is_octal = |digit: &&u8| matches!(digit, b'0'..=b'7');
                (1 + digits.iter().take(3).take_while(is_octal).count(), true)
            }
            [b'\\', ..] => (1 + c.len_utf8(), false),
            _ => (c.len_utf8(), false),
        };
        at += length;
        if !is_byte {
            ensure!(bytes.is_empty(), "its escapes are not UTF-8");
            entry.push(c, start);
            continue;
        }
        // To gettext such an escape is a byte, though the parser makes a character of it.
        bytes.push(c as u8);
        if let Some(whole) = str::from_utf8(&bytes).ok().and_then(|text| text.chars().next()) {
            entry.push(whole, start);
            bytes.clear();
        }
        ensure!(bytes.len() < 4, "its escapes are not UTF-8");
    }
    ensure!(bytes.is_empty(), "its escapes are not UTF-8");
    Ok(())
}
