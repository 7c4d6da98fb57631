//! One value as text.

use std::borrow::Cow;

use crate::game::Value;

/// A value as a person should see it.
pub fn text_of(value: Value<'_>) -> Cow<'_, str> {
    match value {
        Value::Empty => "".into(),
        Value::Unsigned(number) => number.to_string().into(),
        Value::Signed(number) => number.to_string().into(),
        Value::Decimal(number) if number < 1e10 => format!("{number:.4}").into(),
        Value::Fine(number) if number < 1e10 => format!("{number:.6}").into(),
        // More digits would be made up.
        Value::Decimal(number) | Value::Fine(number) => format!("{number:.12e}").into(),
        Value::Text(text) => text.into(),
    }
}
