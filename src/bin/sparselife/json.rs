//! Results as JSON, on one line. `serde_json::json!` keeps every integer exact, `u128` too, and
//! writes `None` as `null`.

use serde_json::{Value, json};
use sparselife::Rect;

use crate::failure::Outcome;
use crate::terminal;

/// `{"x", "y", "width", "height"}`, or `null`.
pub(crate) fn rect(rect: Option<Rect>) -> Value {
    rect.map_or(
        Value::Null,
        |Rect { x, y, width, height }| json!({ "x": x, "y": y, "width": width, "height": height }),
    )
}

/// The text of `value`. JSON lets some control codes stand in a string; here they are escaped too.
pub(crate) fn text(value: &Value) -> String {
    let mut text = String::new();
    for symbol in value.to_string().chars() {
        if symbol.is_control() {
            text += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            text.push(symbol);
        }
    }
    text
}

pub(crate) fn print(value: &Value) -> Outcome {
    terminal::print(text(value))
}
