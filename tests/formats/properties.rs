//! Round trips of random patterns, and damaged files.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sparselife::format::{Format, Reader};
use sparselife::{Cell, Pattern, Rect, Rule};

use crate::{SAMPLES, WRITTEN, load, written};

fn soup() -> impl Strategy<Value = Pattern> {
    let density = select(&[0.0, 0.02, 0.5, 0.98, 1.0][..]);
    (1..150u64, 1..40u64, density, any::<u64>()).prop_map(|(width, height, density, seed)| {
        Pattern::soup(Rect::new(0, 0, width, height), density, seed).unwrap()
    })
}

/// A few soups, near the origin or anywhere on the plane.
fn scattered() -> impl Strategy<Value = Pattern> {
    let coordinate = || prop_oneof![-200..200i64, -1i64 << 62..(1 << 62) - 150, Just(-1 << 62)];
    vec((soup(), coordinate(), coordinate()), 0..4).prop_map(|soups| {
        soups.into_iter().fold(Pattern::new(), |all, (soup, x, y)| all | soup.shifted(x, y).unwrap())
    })
}

fn rule() -> impl Strategy<Value = Rule> {
    let list = "(1(-?[ce])?)?(2(-?[aceikn]{1,5})?)?(3(-?[aceijknqry]{1,9})?)?(4(-?[aceijknqrtwyz]{1,12})?)?\
                (5(-?[aceijknqry]{1,9})?)?(6(-?[aceikn]{1,5})?)?(7(-?[ce])?)?8?";
    (list, "0?", list)
        .prop_map(|(birth, zero, survival)| format!("B{birth}/S{zero}{survival}").parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cells_rule_and_generation_survive_where_the_format_holds_them(
        pattern in scattered(), rule in rule(), generation: u64
    ) {
        let pattern = pattern.with_rule(rule).with_generation(generation);
        for format in [Format::Rle, Format::Macrocell] {
            let loaded = load(written(&pattern, format).0);
            let copy = loaded.pattern();
            prop_assert_eq!((copy, copy.rule(), copy.generation()), (&pattern, rule, generation));
            prop_assert_eq!(loaded.warnings(), []);
        }
        prop_assert_eq!(load(written(&pattern, Format::Life106).0).into_pattern(), pattern);
    }

    #[test]
    fn pictures_keep_the_shape(pattern in soup(), x in -99..99i64, y in -99..99i64) {
        for format in [Format::Plaintext, Format::Board] {
            let copy = load(written(&pattern.shifted(x, y).unwrap(), format).0).into_pattern();
            prop_assert_eq!(copy, pattern.moved_to(Cell::new(0, 0)).unwrap());
        }
    }

    #[test]
    fn rle_lines_are_short_and_end_between_items(pattern in scattered()) {
        for line in pattern.to_rle().unwrap().lines().skip(2) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{line}");
        }
    }

    #[test]
    fn plain_labels_survive(name in "[!-~é]{1,9}", comments in vec("(|[ -~]{0,9}[!-~]|Name: a|XRLE Gen=1)", 0..4)) {
        let pattern = Pattern::new().with_name(&name).with_author(&name).with_comments(&comments);
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let copy = load(written(&pattern, format).0).into_pattern();
            prop_assert_eq!((copy.name(), copy.author()), (Some(&*name), Some(&*name)));
            prop_assert_eq!((copy.comments(), copy.generation()), (&comments[..], 0));
        }
    }

    #[test]
    fn no_label_adds_a_line_or_a_control_code(label in "a([\n\r\x1b\0\u{85}\u{2028}]|3o!|OOO|#R B2/S){1,9}") {
        let plain = Pattern::from_iter([(0, 0)]).with_name("a").with_author("a").with_comments(["a"]);
        let hostile = plain.clone().with_name(&label).with_author(&label).with_comments([&label]);
        for format in WRITTEN {
            let breaks = |pattern| written(pattern, format).0.matches(|c: char| c.is_control() || c == '\u{2028}').count();
            prop_assert_eq!(breaks(&hostile), breaks(&plain));
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_place(
        edits in vec((any::<Index>(), 0..3usize, "[-0-9bo$!#.*\\[\\], \n\r=xé\0]{0,3}|9{18,20}"), 1..5)
    ) {
        for text in SAMPLES.map(|(_, text, _)| text).into_iter().chain(["xp15_4r4z4r4"]) {
            let mut bytes = text.as_bytes().to_vec();
            for (index, removed, inserted) in &edits {
                let start = index.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + removed), inserted.bytes());
            }
            match Reader::new().max_memory(1 << 20).read(&bytes[..]) {
                Ok(loaded) => prop_assert!(Rect::PLANE.contains_rect(loaded.pattern().bounds().unwrap_or_default())),
                Err(error) => prop_assert!(error.line().is_some(), "{error}"),
            }
        }
    }

    #[test]
    fn any_rule_string_is_refused_or_read_back_as_written(text in "[bBsS/_:0-9aceiktphv,é -]{0,12}") {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule),
            Err(error) => prop_assert!(error.to_string().contains(text.trim()), "{error}"),
        }
    }
}

#[test]
fn a_very_long_comment_is_folded_so_that_golly_can_read_it() {
    let comment = "é€".repeat(10_000);
    let text = Pattern::new().with_comments([&comment]).to_rle().unwrap();
    assert!(text.lines().all(|line| line.len() < 10_000));
    assert_eq!(load(text).pattern().comments().concat(), comment);
}
