//! A line of JSON as a row, whether it stands alone or in an array. Numbers keep their text, so none is rounded.

use std::collections::BTreeMap;

use csv::ByteRecord;
use serde_json::value::RawValue;

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// A line without the comma or the bracket that an array has put around it.
pub fn object_on(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii();
    let line = line.strip_prefix(b"[").unwrap_or(line);
    line.strip_suffix(b",").or_else(|| line.strip_suffix(b"]")).unwrap_or(line)
}

pub fn keys(line: &[u8]) -> Option<Vec<String>> {
    Some(serde_json::from_slice::<Object>(object_on(line)).ok()?.into_keys().collect())
}

/// Fills a record with the values under some keys, or says what is wrong with the line.
pub fn read(line: &[u8], keys: &[String], record: &mut ByteRecord) -> Result<(), String> {
    let mut object: Object = serde_json::from_slice(line).map_err(|error| {
        if error.is_eof() {
            "this row is cut short".to_owned()
        } else {
            format!("this is not one JSON object; see column {}", error.column())
        }
    })?;
    record.clear();
    for key in keys {
        match object.remove(key).map_or("null", RawValue::get) {
            "null" => record.push_field(b""),
            text if text.starts_with('"') => {
                let text: String = serde_json::from_str(text).map_err(|error| error.to_string())?;
                record.push_field(text.as_bytes());
            }
            other => record.push_field(other.as_bytes()),
        }
    }
    match object.keys().next() {
        Some(key) => Err(format!("this row has `{key}`, which the first has not")),
        None => Ok(()),
    }
}
