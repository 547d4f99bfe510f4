//! One generation of a 256×256 board, by each method.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use sparselife::bounded::{self, Board};
use sparselife::{Pattern, Rect, Result};

type Solution = fn(&mut [Vec<i32>]) -> Result<()>;

fn methods(criterion: &mut Criterion) {
    let rect = Rect::new(0, 0, 256, 256);
    let board = Pattern::soup(rect, 0.35, 1)
        .and_then(|soup| Board::from_pattern(&soup, rect))
        .expect("a small board");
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

criterion_group!(benches, methods);
criterion_main!(benches);
