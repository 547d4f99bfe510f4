//! The `sparselife` command.

fn main() {}
