//! The basic types through serde.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sparselife::{Cell, Engine, Grid, Pattern, Rect, Rule};

use crate::huge::blocks;

/// What comes back from JSON, and from a binary format that stores no names or types.
fn round_trips<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let json = serde_json::to_vec(value).unwrap();
    let binary = postcard::to_allocvec(value).unwrap();
    [serde_json::from_reader(json.as_slice()).unwrap(), postcard::from_bytes(&binary).unwrap()]
}

fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    for read in round_trips(&value) {
        assert_eq!(read, value);
    }
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn values_have_the_shapes_of_the_command_line() {
    assert_stored_as(Cell::new(i64::MIN, 2), r#"{"x":-9223372036854775808,"y":2}"#);
    assert_stored_as(Rect::new(-1, 2, 3, 4), r#"{"x":-1,"y":2,"width":3,"height":4}"#);
    assert_stored_as("b2-a/s12:t30,20".parse::<Rule>().unwrap(), r#""B2-a/S12:T30,20""#);
    assert_stored_as(Grid::Unbounded, r#""unbounded""#);
    assert_stored_as(Grid::Torus { width: 3, height: 0 }, r#"{"torus":{"width":3,"height":0}}"#);
    assert_stored_as(Engine::HashLife, r#""hashlife""#);
    assert_stored_as(
        Pattern::from_iter([(-1, 5), (1, 5)]).with_name("Two"),
        r##"{"rule":"B3/S23","generation":0,"name":"Two","author":null,"comments":[],"cells":"#CXRLE Pos=-1,5\nx = 3, y = 1, rule = B3/S23\nobo!"}"##,
    );
}

#[test]
fn a_pattern_keeps_every_cell_and_label_however_large_it_is() {
    let scattered = Pattern::from_iter([(-1 << 62, 3), (100, (1 << 62) - 1)]);
    for cells in [Pattern::new(), scattered, blocks().shifted(-12_345, 1 << 55).unwrap()] {
        // A file would drop the cells outside this grid, and would change these labels.
        let pattern = cells
            .with_rule("B36/S23:P10,10".parse().unwrap())
            .with_generation(u64::MAX)
            .with_name(" two\nlines ")
            .with_author("é\u{1b}")
            .with_comments(["", "  indented  ", &"long".repeat(5_000)]);
        for read in round_trips(&pattern) {
            assert_eq!(read, pattern);
            assert_eq!((read.rule(), read.generation()), (pattern.rule(), u64::MAX));
            assert_eq!((read.name(), read.author()), (pattern.name(), pattern.author()));
            assert_eq!(read.comments(), pattern.comments());
        }
    }
}

#[test]
fn a_pattern_can_be_typed_with_two_fields() {
    let read: Pattern = serde_json::from_str(r#"{"rule":"HighLife","cells":"2o!"}"#).unwrap();
    assert_eq!(read, Pattern::from_iter([(0, 0), (1, 0)]));
    assert_eq!(read.rule().to_string(), "B36/S23");
}

#[test]
fn bad_values_are_errors_that_name_the_cause() {
    assert!(refusal::<Rule>(r#""W23""#).contains("even number"));
    assert!(refusal::<Engine>(r#""quick""#).contains("unknown engine"));
    assert!(refusal::<Rect>(r#"{"x":0,"y":0,"width":-1,"height":1}"#).contains("-1"));
    assert!(refusal::<Pattern>(r#"{"rule":"Life"}"#).contains("missing field `cells`"));
    assert!(refusal::<Pattern>(r#"{"rule":"Life","cells":"x = 1, y = 1\n2o?!"}"#).contains("cells: line 2"));
    let error = serde_json::to_string(&Pattern::from_iter([(i64::MAX, 0)])).unwrap_err();
    assert!(error.to_string().contains("outside the plane"));
}
