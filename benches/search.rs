//! Soup search, with its census. Throughput is in soups.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use sparselife::Kernel;
use sparselife::search::Search;

/// A search starts by learning the common shapes and measuring lifespans, so a short one is slower.
const SOUPS: u64 = 20_000;

fn soups(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(SOUPS)).sample_size(10).sampling_mode(SamplingMode::Flat);
    let mut measure = |name: &str, search: Search| {
        group.bench_function(name, |bencher| bencher.iter(|| search.run(0..SOUPS).unwrap()));
    };

    let on_one_thread = Search::new().threads(1);
    for kernel in Kernel::available() {
        measure(&format!("C1/{kernel}"), on_one_thread.clone().kernel(kernel));
    }
    measure("C1/two threads", Search::new().threads(2));
    measure("D8_1", on_one_thread.clone().symmetry("D8_1".parse().unwrap()));
    measure("Day & Night", on_one_thread.rule("Day & Night".parse().unwrap()));
}

criterion_group!(benches, soups);
criterion_main!(benches);
