//! The bounded m×n board, and how it compares with the infinite one.
//!
//! The classic exercise is an array of 0 and 1 outside which everything is dead.
//! [`game_of_life`] solves it quickly for nested rows, and [`game_of_life_flat`] for one slice. Each
//! well-known solution is here by name too:
//!
//! | Solution | Cells | Extra memory |
//! |---|---|---|
//! | [`copy`] | integers or `bool` | m×n bytes |
//! | [`sign_magnitude`] | signed integers | none |
//! | [`second_bit`] | integers | none |
//! | [`row_buffer`] | integers or `bool` | n bytes |
//! | [`packed`] | integers or `bool` | about 2 bits a cell |
//! | [`sparse`] | integers or `bool` | follows the live cells |
//!
//! A [`Board`] stays packed between generations, runs any rule, and converts to and from a
//! [`Universe`](crate::Universe). [`compare`] says when its edges begin to matter, and [`check`]
//! tests a solution of your own.
//!
//! ```
//! use sparselife::bounded::{self, Board};
//!
//! let mut rows = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! bounded::game_of_life(&mut rows)?;
//! assert_eq!(rows, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//!
//! let report = bounded::compare(&Board::from_rows(&rows)?, 20)?;
//! assert_eq!((report.first_escape(), report.first_difference()), (Some(2), Some(3)));
//! # Ok::<(), sparselife::Error>(())
//! ```

mod adapter;
mod arrays;
mod board;
mod checker;
mod classic;
mod comparison;
mod in_place;
mod method;
mod repeats;
mod rows;
mod run;
#[cfg(feature = "serde")]
mod serialization;
mod survey;
mod validation;
mod value;

pub use adapter::{advance_within, sparse};
pub use arrays::packed;
pub use board::Board;
pub use checker::{Answers, Checker, Counterexample, Mistake, Verdict, check};
pub use classic::{copy, row_buffer, second_bit, sign_magnitude};
pub use comparison::{Comparison, compare, compare_pattern, compare_pattern_with};
pub use in_place::{game_of_life, game_of_life_flat};
pub use method::Method;
pub use value::{CellValue, Integer, SignedInteger};

pub use crate::rule::Edges;
