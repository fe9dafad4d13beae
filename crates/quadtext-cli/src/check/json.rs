//! Every string value of a JSON file, at any depth. Keys are not values.

use super::entry::Entry;
use anyhow::{Context, Result, anyhow};
use jsonc_parser::ast::{StringLit, Value};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

/// What games' own JSON readers commonly allow. Anything else would likely stop the game too.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_non_finite_numbers: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn entries(file: &str) -> Result<Vec<Entry>> {
    let parsed = parse_to_ast(file, &CollectOptions::default(), &OPTIONS)
        .map_err(|error| anyhow!("it is not JSON: {error}"))?;
    let root = parsed.value.context("it is not JSON: it is empty")?;
    let (mut values, mut entries) = (vec![root], Vec::new());
    while let Some(value) = values.pop() {
        match value {
            Value::StringLit(string) => entries.push(entry(&string, file)),
            Value::Array(array) => values.extend(array.elements),
            Value::Object(object) => {
                values.extend(object.properties.into_iter().map(|property| property.value));
            }
            _ => {}
        }
    }
    Ok(entries)
}

fn entry(string: &StringLit, file: &str) -> Entry {
    let (mut entry, mut offset) = (Entry::default(), string.range.start + '"'.len_utf8());
    for c in string.value.chars() {
        entry.push(c, offset);
        offset += match file.as_bytes().get(offset..) {
            Some([b'\\', b'u', ..]) => r"\u0000".len() * c.len_utf16(),
            Some([b'\\', ..]) => r"\n".len(),
            _ => c.len_utf8(),
        };
    }
    entry
}
