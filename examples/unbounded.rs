//! Life on the infinite board: build a pattern, advance it, edit it and look at it.
//!
//! `cargo run --release --example unbounded`

use sparselife::{Cell, Pattern, Rect, Result, Universe, catalog};

fn main() -> Result<()> {
    // Only live cells are stored, so a glider may fly as far as it likes.
    let glider: Pattern = ".O.\n..O\nOOO".parse()?;
    let mut universe = Universe::new(&glider);
    universe.advance(4_000_000_000_000)?;
    println!("A glider at generation {}:\n{}", universe.generation(), universe.pattern().to_rle()?);

    // Cells can be set between steps.
    let block: Pattern = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().collect();
    let mut universe = Universe::new(&block);
    universe.advance(10)?;
    universe.set_cell(Cell::new(2, 0), true)?;
    universe.set_cell(Cell::new(2, 1), true)?;
    universe.advance(10)?;
    println!("A block with two cells more, ten generations on:\n{}", universe.pattern().to_rle()?);

    // A gun's cells soon outnumber any memory, yet they can be counted, and a window can be read.
    let mut universe = Universe::new(&catalog::get("gosper-gun")?);
    for generation in [1_000, 1_000_000_000, 1_000_000_000_000_000_000] {
        universe.advance(generation - universe.generation())?;
        let near = universe.cells_in(Rect::new(0, 0, 100, 100)).count();
        println!(
            "The Gosper gun at generation {generation}: {} cells, {near} of them near",
            universe.population()
        );
    }
    Ok(())
}
