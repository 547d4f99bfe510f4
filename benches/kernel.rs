//! The kernel's ceiling: B3/S23 on frames that never leave the registers, with no halo to fetch, no
//! result to store and no tile to wake. Throughput is in cells of the whole 32×32 frame.
//!
//! The kernel is private, so its files are compiled in here as they are.

#![allow(missing_docs, reason = "criterion's macros define public functions")]
#![allow(dead_code, reason = "only the stepping is used")]

#[cfg(target_arch = "x86_64")]
#[path = "../src/kernel/avx2.rs"]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[path = "../src/kernel/avx512.rs"]
mod avx512;
#[path = "../src/kernel/circuit.rs"]
mod circuit;
#[path = "../src/kernel/frame.rs"]
mod frame;
#[path = "../src/kernel/lanes.rs"]
mod lanes;
#[path = "../src/kernel/portable.rs"]
mod portable;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lanes::{Job, Lanes, Words};

const GENERATIONS: u32 = 1_000;

struct Spin;

impl Job for Spin {
    type Output = [Words; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [Words; 2] {
        let start = black_box([L::splat(0x1234_5678); 2]);
        let rows = frame::advance(&circuit::Life, start, GENERATIONS);
        [rows[0].words(), rows[1].words()]
    }
}

fn ceiling(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("ceiling");
    group.throughput(Throughput::Elements(32 * 32 * u64::from(GENERATIONS)));
    group.bench_function("portable", |bencher| bencher.iter(|| portable::run(Spin)));
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the features have just been detected.
        group.bench_function("avx2", |bencher| bencher.iter(|| unsafe { avx2::run(Spin) }));
    }
    #[cfg(target_arch = "x86_64")]
    if avx512::is_available() {
        // SAFETY: the features have just been detected.
        group.bench_function("avx512", |bencher| bencher.iter(|| unsafe { avx512::run(Spin) }));
    }
}

criterion_group!(benches, ceiling);
criterion_main!(benches);
