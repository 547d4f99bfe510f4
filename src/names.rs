//! Choices that users make by name, such as an engine or a theme.

use std::fmt::Display;

use crate::{Error, Result};

/// The one of `choices` whose text is `name`, in either case. `what` is a noun for the error, such as "engine".
pub(crate) fn find<T: Copy + Display>(what: &str, name: &str, choices: &[T]) -> Result<T> {
    let found = choices.iter().copied().find(|choice| choice.to_string().eq_ignore_ascii_case(name));
    found.ok_or_else(|| Error::unknown_name(what, name, choices))
}

/// Implements `Display` and `FromStr` for an enum, from the name of each of its cases.
macro_rules! names {
    ($Enum:ident, $what:literal, { $($Case:ident: $name:literal),* }) => {
        impl std::fmt::Display for $Enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$Case => $name),* })
            }
        }

        #[doc = concat!("Reads one of these names, in either case:", $(" `", $name, "`"),*)]
        impl std::str::FromStr for $Enum {
            type Err = crate::Error;

            fn from_str(name: &str) -> crate::Result<Self> {
                crate::names::find($what, name, &[$(Self::$Case),*])
            }
        }
    };
}
pub(crate) use names;
