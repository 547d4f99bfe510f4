//! The bounded m×n board.
