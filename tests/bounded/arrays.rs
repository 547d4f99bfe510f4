//! `game_of_life` on large and flat arrays, and a board to and from arrays and patterns.

use proptest::prelude::*;
use sparselife::bounded::{self, Board, CellValue, Edges};
use sparselife::{Cell, Engine, ErrorKind, Pattern, Rect, Universe};

use crate::model::{LIFE, Rows, seeded};

/// Rows that are shorter than a vector, or end at any place in one.
fn long_rows() -> impl Strategy<Value = Rows> {
    let row = |columns| prop::collection::vec(0..2, columns);
    (1..20usize, 1..300usize).prop_flat_map(move |(rows, columns)| prop::collection::vec(row(columns), rows))
}

fn assert_works_with<C: CellValue + From<bool>>(rows: &Rows, next: &Rows) {
    let convert = |rows: &Rows| -> Vec<Vec<C>> {
        rows.iter().map(|row| row.iter().map(|&cell| C::from(cell == 1)).collect()).collect()
    };
    let width = rows[0].len();
    let mut nested = convert(rows);
    let mut flat = nested.concat();

    let board = Board::from_flat(&flat, width).unwrap();
    assert_eq!(board, Board::from_rows(&nested).unwrap());
    assert_eq!(&board.to_rows::<i32>(), rows);
    assert_eq!(board.to_flat::<C>(), flat);
    let mut frame = vec![C::from(true); flat.len()];
    board.copy_to_flat(&mut frame).unwrap();
    assert_eq!(frame, flat);

    bounded::game_of_life(&mut nested).unwrap();
    assert_eq!(nested, convert(next));
    bounded::game_of_life_flat(&mut flat, width).unwrap();
    assert_eq!(flat, nested.concat());
}

#[test]
fn a_bad_value_anywhere_is_found_before_any_cell_changes() {
    const WIDTH: usize = 150;
    for index in 0..3 * WIDTH {
        let mut cells = vec![1i64; 3 * WIDTH];
        cells[index] = [2, -1, 256, 1 << 40, i64::MIN][index % 5];
        let before = cells.clone();
        let place = Some(Cell::new((index % WIDTH) as i64, (index / WIDTH) as i64));

        assert_eq!(Board::from_flat(&cells, WIDTH).unwrap_err().cell(), place);
        assert_eq!(bounded::game_of_life_flat(&mut cells, WIDTH).unwrap_err().cell(), place);
        let mut rows: Vec<&mut [i64]> = cells.chunks_mut(WIDTH).collect();
        assert_eq!(bounded::game_of_life(&mut rows).unwrap_err().cell(), place);
        assert_eq!(cells, before);
    }
}

#[test]
fn a_slice_must_hold_whole_rows() {
    for width in [0, 2, 8, usize::MAX] {
        let mut cells = [1u8; 7];
        let error = bounded::game_of_life_flat(&mut cells, width).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidBoard);
        assert!(error.to_string().ends_with(&format!("length, 7, is not a multiple of the width, {width}")));
        assert_eq!(cells, [1; 7]);
        assert!(Board::from_flat(&cells, width).is_err());
    }
    let error = Board::from_rows(&[[0, 0]; 3]).unwrap().copy_to_flat(&mut [0; 7]).unwrap_err();
    assert_eq!(error.to_string(), "a board of 3 rows and 2 columns needs a slice of 6 cells, not 7");
}

#[test]
fn an_empty_slice_is_a_board_without_rows() {
    for width in [0, 5, usize::MAX] {
        assert!(bounded::game_of_life_flat::<u8>(&mut [], width).is_ok());
    }
    for width in [0, 5] {
        let board = Board::from_flat::<bool>(&[], width).unwrap();
        assert_eq!(board.rect(), Rect::new(0, 0, width as u64, 0));
        assert_eq!(board.to_flat::<u8>(), [0u8; 0]);
    }
}

#[test]
fn a_board_from_a_universe_has_its_rule_generation_and_torus() {
    let pattern: Pattern = "x = 3, y = 1, rule = B36/S23:T6,4\n3o!".parse().unwrap();
    let mut universe = Universe::new(&pattern);
    universe.advance(3).unwrap();
    let board = Board::from_universe(&universe, Rect::new(-3, -2, 6, 4)).unwrap();
    assert_eq!(board.rule().to_string(), "B36/S23");
    assert_eq!((board.generation(), board.edges(), board.population()), (3, Edges::Torus, 3));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn arrays_of_every_type_follow_the_model(rows in long_rows()) {
        let next = LIFE.step_rows(&rows, false);
        assert_works_with::<bool>(&rows, &next);
        assert_works_with::<u8>(&rows, &next);
        assert_works_with::<i16>(&rows, &next);
        assert_works_with::<i32>(&rows, &next);
        assert_works_with::<u64>(&rows, &next);
        assert_works_with::<i128>(&rows, &next);
    }

    #[test]
    fn a_board_at_any_place_has_the_cells_of_its_pattern(rows in long_rows(), x in -40..40i64, y in -40..40i64) {
        let mut live = Vec::new();
        for (cell_y, row) in (y..).zip(&rows) {
            live.extend((x..).zip(row).filter(|&(_, &cell)| cell == 1).map(|(cell_x, _)| (cell_x, cell_y)));
        }
        let pattern: Pattern = live.into_iter().collect();
        let board = Board::from_rows(&rows).unwrap().moved_to(Cell::new(x, y)).unwrap();
        prop_assert_eq!(&board.to_pattern(), &pattern);

        let window = Rect::new(-7, -9, 70, 30);
        let part = Board::from_pattern(&pattern, window).unwrap();
        prop_assert_eq!(part.to_pattern(), pattern.cropped(window));
        for engine in [Engine::HashSet, Engine::Tiles, Engine::HashLife] {
            let universe = Universe::builder().engine(engine).build(&pattern).unwrap();
            prop_assert_eq!(&Board::from_universe(&universe, window).unwrap(), &part);
        }
    }
}
