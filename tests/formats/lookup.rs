//! `Reader::load`: whatever names a pattern.

use sparselife::format::Reader;
use sparselife::{ErrorKind, Pattern, Rect, Rule, catalog};

fn load(source: &str) -> Pattern {
    Reader::new().load(source).unwrap().into_pattern()
}

#[test]
fn a_pattern_may_be_named_or_spelt_out() {
    let glider = catalog::get("glider").unwrap();
    for source in
        ["glider", "bo$2bo$3o!", "bo$2bo$3o", ".o$2.o$3o!", ".O\n..O\nOOO", "[[0,1,0],[0,0,1],[1,1,1]]"]
    {
        assert_eq!(load(source), glider, "{source}");
    }
    assert_eq!(load("xs4_33"), load("2o$2o!"));
}

#[test]
fn a_file_is_read_whatever_its_name_looks_like() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("3o!");
    std::fs::write(&path, "o!\n2o!").unwrap();
    let patterns = Reader::new().load_all(&path).map(|loaded| loaded.unwrap().pattern().population());
    assert!(patterns.eq([1, 2]));
}

#[test]
fn a_random_soup_has_a_size_a_density_and_a_seed() {
    let soup =
        |width, height, density, seed| Pattern::soup(Rect::new(0, 0, width, height), density, seed).unwrap();
    assert_eq!(load("random:30x20"), soup(30, 20, 0.5, 0));
    assert_eq!(load("random:30x20:0.25:7"), soup(30, 20, 0.25, 7));
    assert_eq!(load("random:30:25%"), soup(30, 30, 0.25, 0));
    assert_eq!(load("random:30x20::7"), soup(30, 20, 0.5, 7));
    assert_eq!(Reader::new().load("random:30x20:0").unwrap().board(), Some(Rect::new(0, 0, 30, 20)));
}

#[cfg(feature = "search")]
#[test]
fn a_soup_of_a_search_is_named_by_its_seed() {
    use sparselife::search::{Symmetry, soup};

    assert_eq!(load("soup:k_abc12"), soup("k_abc12", Symmetry::default()));
    assert_eq!(load("soup:D8_1:k_abc12"), soup("k_abc12", "D8_1".parse().unwrap()));
    assert!(Reader::new().load("soup:D9:a").unwrap_err().to_string().contains("D8_1"));
}

#[test]
fn the_readers_rule_and_limits_hold_for_every_source() {
    let torus: Rule = "B36/S23:T40,40".parse().unwrap();
    for source in ["glider", "3o!", "xs4_33", "random:40x40"] {
        let loaded = Reader::new().rule(torus).load(source).unwrap();
        assert_eq!(
            (loaded.pattern().rule(), loaded.pattern().population()),
            (torus, load(source).population())
        );
    }
    let error = Reader::new().max_memory(1 << 20).load("random:1000000x1000000").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

#[test]
fn a_bad_source_is_explained_as_what_it_looks_like() {
    for (source, words) in [
        ("gilder", "did you mean glider?"),
        ("missing.rle", "missing.rle: "),
        ("$HOME/missing.rle", "os error"),
        ("bo$2bk!", "unexpected 'k'"),
        ("random:30y20", "a width and a height"),
        ("random:30x20:7", "a density from 0 to 1"),
        ("random:30x20:0.5:abc", "the seed"),
    ] {
        let error = Reader::new().load(source).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_name_or_an_apgcode_is_centred_on_a_grid_unless_it_fits_where_it_is() {
    for (source, rule, (left, top)) in [
        ("pulsar", "B3/S23:P17,17", (-6, -6)),
        ("gosper-gun", "B3/S23:T40,40", (-18, -4)),
        ("xp15_4r4z4r4", "B3/S23:T16,16", (-1, -5)),
        ("glider", "B3/S23:T16,16", (0, 0)),
        ("xs4_33", "B3/S23:P4,4", (0, 0)),
    ] {
        let loaded = Reader::new().rule(rule.parse().unwrap()).load(source).unwrap();
        let expected = load(source).cells().map(|cell| (cell.x + left, cell.y + top)).collect::<Vec<_>>();
        let found: Vec<(i64, i64)> = loaded.pattern().cells().map(Into::into).collect();
        assert_eq!((found, loaded.warnings(), loaded.board()), (expected, &[][..], None), "{source}");
    }
}
