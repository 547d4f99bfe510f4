//! The bounded board, on dense random cells:
//!
//! | Group | Times |
//! |---|---|
//! | `bounded` | One generation of 256×256, by each method |
//! | `game-of-life` | One generation of 2000×2000, beside a plain loop with two buffers; and one of 4×3 |
//! | `convert` | Packing and unpacking 2000×2000, beside a copy of as many bytes |

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::hint::black_box;
use std::ops::{Add, BitOr};

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use sparselife::bounded::{self, Board, CellValue};
use sparselife::{Pattern, Rect, Result};

type Solution = fn(&mut [Vec<i32>]) -> Result<()>;

/// The side of a large board.
const SIDE: usize = 2000;

fn soup(side: usize, density: f64) -> Board {
    let rect = Rect::new(0, 0, side as u64, side as u64);
    Pattern::soup(rect, density, 1).and_then(|soup| Board::from_pattern(&soup, rect)).expect("a small board")
}

fn methods(criterion: &mut Criterion) {
    let board = soup(256, 0.35);
    let solutions: [(&str, Solution); 6] = [
        ("copy", bounded::copy),
        ("sign-magnitude", bounded::sign_magnitude),
        ("second-bit", bounded::second_bit),
        ("row-buffer", bounded::row_buffer),
        ("packed", bounded::packed),
        ("sparse", bounded::sparse),
    ];
    let mut group = criterion.benchmark_group("bounded");
    for (name, solve) in solutions {
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| board.to_rows(), |rows| solve(rows), BatchSize::LargeInput)
        });
    }
    group.bench_function("board-kept-packed", |bencher| {
        bencher.iter_batched_ref(|| board.clone(), |board| board.advance(1), BatchSize::LargeInput)
    });
}

/// One generation from `old` into `new`, which both have a dead border, so that no cell needs a test or a branch.
/// It checks nothing, and the compiler vectorises it.
fn plain_loop<C>(old: &[C], new: &mut [C], width: usize)
where
    C: Copy + PartialEq + Add<Output = C> + BitOr<Output = C> + From<u8>,
{
    for (new_row, old_rows) in new[width..].chunks_exact_mut(width).zip(old.windows(3 * width).step_by(width))
    {
        let (above, rest) = old_rows.split_at(width);
        let (own, below) = rest.split_at(width);
        let blocks = above.windows(3).zip(own.windows(3)).zip(below.windows(3));
        for (cell, ((above, own), below)) in new_row[1..].iter_mut().zip(blocks) {
            let neighbours =
                above[0] + above[1] + above[2] + own[0] + own[2] + below[0] + below[1] + below[2];
            *cell = C::from(u8::from(neighbours | own[1] == C::from(3)));
        }
    }
}

fn beside_plain_loop<C>(criterion: &mut Criterion, name: &str)
where
    C: CellValue + Add<Output = C> + BitOr<Output = C> + From<u8>,
{
    let start = soup(SIDE, 0.5).to_pattern();
    let with_border = Rect::new(-1, -1, SIDE as u64 + 2, SIDE as u64 + 2);
    let mut old: Vec<C> = Board::from_pattern(&start, with_border).expect("a small board").to_flat();
    let mut new = old.clone();

    let mut next = soup(SIDE, 0.5);
    next.advance(1).expect("one generation");
    plain_loop(&old, &mut new, SIDE + 2);
    let plain_next = Board::from_flat(&new, SIDE + 2).expect("cells of 0 and 1").to_pattern();
    assert_eq!(plain_next.shifted(-1, -1).ok(), Some(next.to_pattern()), "the plain loop is right");

    criterion.bench_function(&format!("game-of-life/{name}/plain-loop"), |bencher| {
        bencher.iter(|| {
            plain_loop(&old, &mut new, black_box(SIDE + 2));
            std::mem::swap(&mut old, &mut new);
        })
    });
    in_place::<C>(criterion, name);
}

/// Neither this nor the plain loop has a branch that depends on the cells, so the soup is simply left to age.
fn in_place<C: CellValue>(criterion: &mut Criterion, name: &str) {
    let board = soup(SIDE, 0.5);
    let mut group = criterion.benchmark_group(format!("game-of-life/{name}"));
    let mut rows = board.to_rows::<C>();
    group.bench_function("rows", |bencher| bencher.iter(|| bounded::game_of_life(black_box(&mut rows))));
    let mut cells = board.to_flat::<C>();
    group.bench_function("flat", |bencher| {
        bencher.iter(|| bounded::game_of_life_flat(black_box(&mut cells), SIDE))
    });
}

fn game_of_life(criterion: &mut Criterion) {
    beside_plain_loop::<u8>(criterion, "u8");
    beside_plain_loop::<i32>(criterion, "i32");
    beside_plain_loop::<i64>(criterion, "i64");
    in_place::<bool>(criterion, "bool");
    in_place::<i16>(criterion, "i16");

    let mut glider = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    let mut group = criterion.benchmark_group("game-of-life/4x3");
    group.bench_function("rows", |bencher| bencher.iter(|| bounded::game_of_life(black_box(&mut glider))));
    group
        .bench_function("row-buffer", |bencher| bencher.iter(|| bounded::row_buffer(black_box(&mut glider))));
}

fn convert(criterion: &mut Criterion) {
    let board = soup(SIDE, 0.5);
    let rows = board.to_rows::<u8>();
    let cells = board.to_flat::<u8>();
    let pattern = board.to_pattern();
    let universe = board.to_universe();
    let mut frame = cells.clone();

    let mut group = criterion.benchmark_group("convert");
    group.bench_function("plain-copy", |bencher| {
        bencher.iter(|| black_box(&mut frame).copy_from_slice(&cells))
    });
    group.bench_function("from-flat", |bencher| bencher.iter(|| Board::from_flat(&cells, SIDE)));
    group
        .bench_function("copy-to-flat", |bencher| bencher.iter(|| board.copy_to_flat(black_box(&mut frame))));
    group.bench_function("from-rows", |bencher| bencher.iter(|| Board::from_rows(&rows)));
    group.bench_function("to-rows", |bencher| bencher.iter(|| board.to_rows::<u8>()));
    group.bench_function("from-pattern", |bencher| {
        bencher.iter(|| Board::from_pattern(&pattern, board.rect()))
    });
    group.bench_function("to-pattern", |bencher| bencher.iter(|| board.to_pattern()));
    group.bench_function("from-universe", |bencher| {
        bencher.iter(|| Board::from_universe(&universe, board.rect()))
    });
}

criterion_group!(benches, methods, game_of_life, convert);
criterion_main!(benches);
