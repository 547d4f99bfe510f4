//! Boards with dead edges and tori, against plain runs of the same boards.

use sparselife::analysis::{Identifier, Kind};
use sparselife::bounded::{Board, Edges};
use sparselife::{Cell, Control, Rect};

use crate::*;

fn identify_board(board: &Board) -> Identity {
    Identifier::new().identify_board(board, Control::new()).unwrap()
}

fn cells_after(board: &Board, generations: u64) -> Pattern {
    let mut board = board.clone();
    board.advance(generations).unwrap();
    board.to_pattern()
}

#[test]
fn a_board_keeps_the_cells_in_its_corners() {
    let corners = at(BLOCK, 0, 0) | at(BLOCK, 6, 0) | at(BLOCK, 0, 5) | at(BLOCK, 6, 5);
    let found = identify_board(&Board::from_pattern(&corners, Rect::new(0, 0, 8, 7)).unwrap());
    assert_eq!((found.kind(), &*listed(found.census())), (Kind::StillLife, "4 × block"));
    assert_eq!(found.seen().bounds, Some(Rect::new(0, 0, 8, 7)));
}

#[test]
fn a_soup_settles_when_and_where_a_plain_run_of_its_board_does() {
    for seed in 0..24 {
        let rect = Rect::new(-3, 11, 7 + seed % 4, 6 + seed % 5);
        let edges = if seed % 2 == 0 { Edges::Dead } else { Edges::Torus };
        let soup = Pattern::soup(rect, 0.4, seed).unwrap();
        let board = Board::from_pattern(&soup, rect).unwrap().with_edges(edges);

        // The first generation that ever comes back.
        let mut history = vec![soup];
        let lifespan = loop {
            let next = cells_after(&board, history.len() as u64);
            match history.iter().position(|earlier| *earlier == next) {
                Some(generation) => break generation,
                None => history.push(next),
            }
        };

        let found = identify_board(&board);
        assert_eq!(found.lifespan(), Some(lifespan as u64), "seed {seed}");
        assert_eq!(found.seen().bounds, history[lifespan].bounds(), "seed {seed}");

        let settled = Board::from_pattern(&history[lifespan], rect).unwrap().with_edges(edges);
        let objects = analysis::objects_on_board(&settled, Control::new()).unwrap();
        let mut cells: Vec<Cell> = objects.iter().flat_map(|object| object.pattern().cells()).collect();
        cells.sort_unstable();
        assert!(cells.into_iter().eq(history[lifespan].cells()), "seed {seed}");
        assert_eq!(Some(&Census::from_iter(&objects)), found.census(), "seed {seed}");
    }
}

#[test]
fn an_oscillators_rotor_is_at_the_boards_places() {
    let board = Board::from_pattern(&at("blinker", 1, 2), Rect::new(0, 0, 9, 9)).unwrap();
    let found = identify_board(&board);
    assert!(found.oscillation().unwrap().stator().cells().eq([Cell::new(2, 2)]));
}

#[test]
fn a_glider_is_an_object_until_it_reaches_a_dead_edge() {
    let cells = at("glider", 3, 3) | at(BLOCK, 10, 0) | at("glider", 17, 9);
    let board = Board::from_pattern(&cells, Rect::new(0, 0, 20, 12)).unwrap();
    let objects = analysis::objects_on_board(&board, Control::new()).unwrap();
    let found: Vec<_> = objects.iter().map(|object| (object.name(), object.bounds().x)).collect();
    assert_eq!(found, [(Some("block"), 10), (Some("glider"), 3), (None, 17)]);
}
