//! The engine of the web page: the library's public API, in the shapes that the page's script needs.
//!
//! Each exported type lives in a worker of its own. Arguments and results are plain data, which can be posted between
//! threads. Their 64-bit numbers are `bigint`s, and an error is the library's message.

mod comparer;
mod documents;
mod examiner;
mod explanation;
mod frame;
mod menus;
mod reading;
mod simulation;

use serde::{Deserialize, Serialize};
use sparselife::{Cell, Control, Rect, digits};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

type Outcome<T = ()> = Result<T, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const LIBRARY_TYPES: &str = "
export interface Cell { x: bigint; y: bigint }
export interface Rect { x: bigint; y: bigint; width: bigint; height: bigint }
";

/// A cell by itself, as an argument.
#[derive(Deserialize, Tsify)]
pub struct Place(Cell);

/// A rectangle by itself, as an argument or a result.
#[derive(Deserialize, Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Area(Rect);

/// A control with a budget of `memory`, such as `256M`.
fn budget(memory: &str) -> Outcome<Control<'static>> {
    Ok(Control::new().max_memory(digits::parse_size(memory)?))
}

/// Reads a number of generations, such as `1e6`. The page writes `1,000,000`, so that is taken too.
fn generations(text: &str) -> Outcome<u64> {
    let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    let digits = if is_grouped { text.replace(',', "") } else { text.to_owned() };
    digits::parse_count(&digits).map_err(|error| JsError::new(&format!("the generation {text:?}: {error}")))
}
