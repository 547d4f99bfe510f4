//! Pattern files: RLE, macrocell, plaintext, Life 1.05 and 1.06, MCell, apgcodes, and boards as people
//! type them.
//!
//! [`Pattern::open`](crate::Pattern::open), [`save`](crate::Pattern::save) and [`str::parse`] cover most needs. A
//! [`Reader`] and a [`Writer`] add streams, limits and [warnings](Warning).
//!
//! ```
//! use sparselife::format::{Format, Reader, Writer};
//!
//! let loaded = Reader::new().read(".O.\n..O\nOOO\n".as_bytes())?;
//! assert_eq!(loaded.format(), Format::Plaintext);
//!
//! let mut text = Vec::new();
//! Writer::new().format(Format::Board).write(loaded.pattern(), &mut text)?;
//! assert_eq!(text, b"[[0,1,0],\n [0,0,1],\n [1,1,1]]\n");
//! # Ok::<(), sparselife::Error>(())
//! ```
//!
//! Input is recognised by its content, never by its name.

// To read the code, start with `reader` and `writer`. `detect` picks a format, and `parser` calls its module. That reads
// from a `source`, draws with a `pen`, and gathers the labels in a `draft`. Its writing half fills a `sink`.

mod apgcode;
mod board;
pub(crate) mod built_in;
mod bytes;
mod decode;
mod detect;
mod draft;
mod fence;
#[cfg(feature = "gzip")]
mod gunzip;
mod kind;
mod letters;
mod life;
mod loaded;
mod lookup;
mod macrocell;
mod mcell;
mod naming;
mod nested;
mod number;
mod parser;
mod pattern_text;
mod pen;
mod plaintext;
mod reader;
mod rle;
mod sample;
pub(crate) mod save;
mod settings;
mod sink;
mod source;
mod stream;
mod style;
mod text;
mod typed;
mod warning;
mod words;
mod writer;

pub use kind::Format;
pub use loaded::Loaded;
pub use reader::Reader;
pub use save::save_atomically;
pub use style::BoardStyle;
pub use warning::Warning;
pub use writer::Writer;
