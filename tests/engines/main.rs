//! Every engine, kernel and thread count against a plain model.

mod automatic;
mod circuits;
mod conformance;
mod dense;
mod families;
mod grids;
mod limits;
mod model;
mod published;
mod rules;
mod ships;
mod streams;
mod threads;
mod undo;
mod windows;

use sparselife::{Engine, Kernel, Pattern, Rect, Universe, UniverseBuilder};

const ENGINES: [Engine; 4] = [Engine::HashSet, Engine::Tiles, Engine::HashLife, Engine::Auto];

/// Each engine, and for those that use a kernel, each kernel that the processor has.
fn configurations() -> Vec<UniverseBuilder> {
    let on_kernels = |engine| Kernel::available().into_iter().map(move |kernel| on(engine).kernel(kernel));
    [on(Engine::HashSet), on(Engine::Auto)]
        .into_iter()
        .chain(on_kernels(Engine::Tiles))
        .chain(on_kernels(Engine::HashLife))
        .collect()
}

fn on(engine: Engine) -> UniverseBuilder {
    Universe::builder().engine(engine)
}

fn soup(side: u64, seed: u64) -> Pattern {
    Pattern::soup(Rect::new(0, 0, side, side), 0.4, seed).unwrap()
}

fn advanced(builder: &UniverseBuilder, pattern: &Pattern, generations: u64) -> Universe {
    let mut universe = builder.build(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe
}
