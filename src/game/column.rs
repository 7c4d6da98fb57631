//! Typed columns and their values, which every form of output is made from.

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    pub kind: ColumnKind,
    /// Whether a terminal, which has no room for every column, shows it.
    pub is_brief: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Number,
    Text,
}

impl Column {
    pub const fn number(name: &'static str) -> Self {
        Self { name, kind: ColumnKind::Number, is_brief: false }
    }

    pub const fn text(name: &'static str) -> Self {
        Self { name, kind: ColumnKind::Text, is_brief: false }
    }

    pub const fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Empty,
    Unsigned(u128),
    Signed(i128),
    Decimal(f64),
    Text(&'a str),
}

macro_rules! values {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value<'_> {
            fn from(number: $type) -> Self {
                Self::$variant(number as _)
            }
        }
    )*};
}
values!(u32 => Unsigned, u64 => Unsigned, usize => Unsigned, u128 => Unsigned);
values!(i128 => Signed, f64 => Decimal);

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
