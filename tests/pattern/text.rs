//! `Display` for a pattern.

use proptest::prelude::*;
use sparselife::{Pattern, Rect};

use crate::huge::blocks;
use crate::model::{assert_holds, config, inland, pattern_of};

proptest! {
    #![proptest_config(config())]

    #[test]
    fn parse_reads_back_what_is_displayed(model in inland()) {
        assert_holds(&pattern_of(&model).to_string().parse().unwrap(), &model);
    }
}

#[test]
fn a_huge_pattern_is_displayed_briefly_with_its_labels() {
    let moved = blocks().shifted(-7, 1 << 50).unwrap();
    let huge = moved.with_rule("B36/S23".parse().unwrap()).with_generation(9).with_name("Blocks");
    let text = huge.to_string();
    assert!(text.starts_with("[M2]") && text.len() < 100_000, "{} bytes", text.len());
    let read: Pattern = text.parse().unwrap();
    assert_eq!(read, huge);
    assert_eq!((read.rule(), read.generation(), read.name()), (huge.rule(), 9, Some("Blocks")));
}

#[test]
fn a_large_soup_is_still_displayed_as_rle() {
    let soup = Pattern::soup(Rect::new(0, 0, 600, 600), 0.5, 1).unwrap();
    assert_eq!(soup.to_string(), soup.to_rle().unwrap().trim_end());
}

#[test]
fn a_pattern_outside_the_plane_is_displayed_as_a_sentence_that_does_not_parse() {
    let text = Pattern::from_iter([(i64::MAX, 0)]).to_string();
    assert!(text.contains("outside the plane"), "{text}");
    assert!(text.parse::<Pattern>().is_err());
}
