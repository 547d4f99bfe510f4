//! The files of MCell.

use sparselife::ErrorKind::{InvalidRule, Syntax};
use sparselife::format::{Format, Warning};

use crate::{assert_refused, cells, load};

#[test]
fn the_lines_of_cells_are_joined() {
    let text = "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 20\n#D Two rows\n#L .A1\n#L 0.A$\n#L 2A";
    let loaded = load(text);
    assert_eq!(cells(text), [(1, 0), (12, 0), (0, 1), (1, 1)]);
    assert_eq!((loaded.format(), loaded.warnings()), (Format::MCell, &[][..]));
    assert_eq!(loaded.pattern().rule().to_string(), "B36/S23");
    assert_eq!(loaded.pattern().comments(), ["Two rows"]);
}

#[test]
fn a_board_is_a_plane_or_a_torus_with_the_pattern_in_its_middle() {
    for (wrap, rule) in [(0, "B3/S23:P20,10"), (1, "B3/S23:T20,10")] {
        let text = format!("#MCell 4.20\n#RULE 23/3\n#BOARD 20x10\n#WRAP {wrap}\n#L 3A");
        assert_eq!(load(&text).pattern().rule().to_string(), rule);
        assert_eq!(cells(&text), [(-1, 0), (0, 0), (1, 0)]);
    }
}

#[test]
fn other_games_are_refused() {
    assert_refused("#MCell 4.20\n#GAME Generations\n#L A", InvalidRule, (2, 7), "\"Generations\"");
    assert_refused("#MCell 4.20\n#GAME Margolus\n#RULE 2/3\n#L A", InvalidRule, (2, 7), "\"Margolus\"");
    assert_refused("#MCell 4.20\n#L A3", Syntax, (2, 6), "after the count");
}

#[test]
fn a_second_pattern_gets_a_warning() {
    assert_eq!(load("#MCell 4.20\n#L A\n#MCell 4.20\n#L 2A").warnings(), [Warning::MorePatterns(3)]);
}

/// The positions are those that bgolly 3.3 gives.
#[test]
fn an_odd_spare_cell_goes_to_the_left_and_above() {
    assert_eq!(cells("#MCell 4.20\n#RULE 23/3\n#BOARD 9x9\n#L 4A$$$A")[0], (-1, -1));
    assert_eq!(cells("#MCell 4.20\n#RULE 23/3\n#BOARD 9x8\n#L 2.A$3A")[0], (1, -1));
    assert_eq!(cells("#MCell 4.20\n#GOLLY B3/S23:P9,9\n#L 2.A$3A")[0], (2, 0));
}

#[test]
fn the_first_rule_counts_and_may_be_gollys() {
    let rule = |text| load(text).pattern().rule().to_string();
    assert_eq!(rule("#MCell 4.20\n#GAME Special rules\n#GOLLY B2/S\n#RULE 23/3\n#L A"), "B2/S");
    assert_eq!(rule("#MCell 4.20\n#RULE 23/36\n#GOLLY B2/S\n#L A"), "B36/S23");
    assert_refused("#MCell 4.20\n#GOLLY JvN29\n#L A", InvalidRule, (2, 8), "JvN29");
    assert_refused("#MCell 4.20\n#WRAP 1\n#L A", Syntax, (3, 5), "needs a #BOARD");
}
