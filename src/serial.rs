//! `Serialize` and `Deserialize` where they cannot be derived.

/// Has serde write a type as the text of its `Display`. With `and read`, its `FromStr` reads that back.
macro_rules! write_as_text {
    ($Type:ty) => {
        /// It is stored as its text.
        impl serde::Serialize for $Type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    };
    ($Type:ty, and read) => {
        crate::serial::write_as_text!($Type);
        crate::serial::read_as_text!($Type);
    };
}

/// Has serde read a type from text, with its `FromStr`.
macro_rules! read_as_text {
    ($Type:ty) => {
        impl<'de> serde::Deserialize<'de> for $Type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Writes a struct called `$name` with the fields that are listed. Unlike `#[serde(flatten)]`, this also works with
/// binary formats such as postcard.
macro_rules! write_struct {
    ($serializer:ident, $name:literal, { $($field:ident: $value:expr),* $(,)? }) => {{
        use serde::ser::SerializeStruct;
        let mut fields = $serializer.serialize_struct($name, [$(stringify!($field)),*].len())?;
        $(fields.serialize_field(stringify!($field), &$value)?;)*
        fields.end()
    }};
}

pub(crate) use {read_as_text, write_as_text, write_struct};
