//! Runs a solution as the exercise's site does. `check` compiles this file; it is no module of ours.
#![allow(warnings)]

// The answers keep standard output. What the solution prints goes to standard error.
macro_rules! print { ($($words:tt)*) => { eprint!($($words)*) }; }
macro_rules! println { ($($words:tt)*) => { eprintln!($($words)*) }; }

/// What the site gives every solution. The solution's own items of these names win.
mod site {
    pub use std::collections::*;
    pub struct Solution;
}

mod solution;

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let cells_of = |row: &str| row.chars().filter_map(|symbol| Some(symbol.to_digit(2)? as i32)).collect();
        let mut board: Vec<Vec<i32>> = line.split("],").map(cells_of).collect();
        solution::solve_for_driver(&mut board);
        std::println!("{board:?}");
    }
}
