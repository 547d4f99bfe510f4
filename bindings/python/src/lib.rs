//! `sparselife._native`: the compiled part of the Python package.
//!
//! It converts values and calls the library's public API. The doc comments of what Python sees are its
//! docstrings, and `python/sparselife/_native.pyi` has the types.

mod analysis;
mod arguments;
mod arrays;
mod bench;
mod board;
mod bounded;
mod classes;
mod construct;
mod errors;
mod input;
mod pattern;
mod pictures;
mod records;
mod rows;
mod search;
mod series;
mod turns;
mod universe;
mod waiting;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::{catagolue_address, identify, objects},
        bench::bench,
        bounded::{check_batches, compare, game_of_life},
        classes::{PyBoard, PyPattern, PyUniverse},
        construct::{PyFound, aim, collide, combine, find},
        pattern::catalog,
        pictures::{PyAnimation, PyPicture, animate, draw, gallery},
        search::{PyFindings, PySearchFile, search},
        series::PySeries,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
