//! Texts of many patterns.

use std::io::Read;

use sparselife::format::{Reader, Warning};
use sparselife::{Control, ErrorKind, Pattern, Rect};

use crate::load;

/// For each item, the population or the line of the error.
fn outcomes(text: &str) -> Vec<Result<u128, u64>> {
    let items = Reader::new().read_all(text.as_bytes());
    items
        .map(|item| item.map(|loaded| loaded.pattern().population()).map_err(|error| error.line().unwrap()))
        .collect()
}

#[test]
fn patterns_follow_each_other_in_any_mix() {
    let text =
        "3o!\nxs4_33\nxq4_153\nx = 2, y = 1\n2o!x = 1, y = 1\no! 7o!\n\u{feff}#N Six\n6o!\n[[1,1],[0,1]]\n\n";
    assert_eq!(outcomes(text), [3, 4, 5, 2, 1, 7, 6, 3].map(Ok));
}

#[test]
fn each_pattern_has_its_own_labels() {
    let text =
        "#N One\nx = 1, y = 1, rule = B2/S\no! the first\nEnjoy!\n#CXRLE Pos=5,5\n#N Two\no!\n#C the last";
    let patterns: Vec<Pattern> =
        Reader::new().read_all(text.as_bytes()).map(|loaded| loaded.unwrap().into_pattern()).collect();
    let [one, two] = &patterns[..] else { panic!("{patterns:?}") };
    assert_eq!((one.name(), one.rule().to_string()), (Some("One"), "B2/S".into()));
    assert_eq!(one.comments(), ["the first", "Enjoy!"]);
    assert_eq!((two.name(), two.rule().to_string()), (Some("Two"), "B3/S23".into()));
    assert_eq!((two.comments(), two.bounds()), (&["the last".into()][..], Some(Rect::new(5, 5, 1, 1))));
}

#[test]
fn a_bad_pattern_is_named_by_its_line_in_the_stream_and_does_not_hide_the_next() {
    let text = "3o!\nx = 1, y = 1, rule = JvN29\n#C Wow!\nA!\n2o!\nxs4_3A\nxs4_33\nx = 2, y = 2\no$\nk!\no!";
    assert_eq!(outcomes(text), [Ok(3), Err(2), Ok(2), Err(6), Ok(4), Err(10), Ok(1)]);
    assert_eq!(outcomes("\n"), [Err(2)]);

    // That a cell is outside the grid only shows once the pattern has been read to its end.
    let outside = outcomes("#CXRLE Pos=9,9\nx = 1, y = 1, rule = Life:P3,3\no!\n2o!");
    assert!(matches!(outside[..], [Err(_), Ok(2)]), "{outside:?}");
}

#[test]
fn one_pattern_of_several_is_read_with_a_warning() {
    for second in ["x = 3, y = 1\n3o!", "#N Next\n3o!", "bo$2bk$3o!", "xp2_7", "[M2]\n*", ".O\nOO", "[[1]]"] {
        assert_eq!(load(format!("2o$2o!\n\n{second}")).warnings(), [Warning::MorePatterns(3)], "{second}");
    }
}

#[test]
fn the_limits_hold_for_each_pattern_and_not_for_the_stream() {
    let text = "bo$2bo$3o!\n".repeat(20_000);
    let reader = Reader::new().max_text(20).control(Control::new().max_memory(10_000));
    assert_eq!(reader.read_all(text.as_bytes()).filter(Result::is_ok).count(), 20_000);

    let endless = "3o!\n3o".as_bytes().chain(std::io::repeat(b'b'));
    let kinds: Vec<_> = reader.read_all(endless).map(|item| item.err().map(|error| error.kind())).collect();
    assert_eq!(kinds, [None, Some(ErrorKind::TooLarge)]);
}

#[test]
fn a_file_is_named_in_its_errors_and_can_be_read_on_another_thread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("many.rle");
    let missing: Vec<_> = Reader::new().open_all(&path).map(|item| item.unwrap_err().kind()).collect();
    assert_eq!(missing, [ErrorKind::Io]);

    std::fs::write(&path, "3o!\nxs4_\n").unwrap();
    let mut patterns = Reader::new().open_all(path.clone());
    let error = std::thread::spawn(move || patterns.nth(1)).join().unwrap().unwrap().unwrap_err();
    assert_eq!((error.path(), error.line()), (Some(&*path), Some(2)));
}
