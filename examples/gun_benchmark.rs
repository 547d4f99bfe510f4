//! Times a glider gun on the tile engine and on HashLife, and says which wins at each length.
//!
//! ```sh
//! cargo run --release --example gun_benchmark
//! ```

use std::time::Duration;

use sparselife::bench::{Benchmark, Runner};
use sparselife::{Engine, catalog};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let report = Benchmark::new()
        .pattern("gosper-gun", &catalog::get("gosper-gun")?)
        .runners([Engine::Tiles, Engine::HashLife].map(Runner::Engine))
        .allowance(Duration::from_millis(500))
        .max_generations(1_000_000_000)
        .run()?;
    if let Some(disagreement) = report.disagreements().first() {
        return Err(disagreement.to_string().into());
    }

    for runs in report.measurements().chunk_by(|a, b| a.generations == b.generations) {
        if let Some(best) = runs.iter().min_by_key(|run| run.time) {
            let (generations, population) = (best.generations, best.population);
            println!(
                "{generations:>10} generations, {population:>9} cells: {} in {:.1?}",
                best.runner, best.time
            );
        }
    }
    report.stops().iter().for_each(|stop| println!("{stop}"));
    Ok(())
}
