//! Builds two glider guns whose streams destroy each other, and draws them.
//!
//! ```sh
//! cargo run --example colliding_guns [FOLDER]
//! ```

#[cfg(feature = "render")]
fn main() -> sparselife::Result<()> {
    use sparselife::render::Renderer;
    use sparselife::{Cell, Orientation, Universe, catalog};

    const PERIOD: u64 = 30;
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());

    // One gun fires down and to the right, and its mirror image down and to the left. At this
    // distance each pair of gliders leaves nothing behind.
    let left = catalog::get("gosper-gun")?;
    let right = left.oriented(Orientation::FlipLeftRight)?.moved_to(Cell::new(61, 1))?;
    let mut universe = Universe::new(&(left | right).with_name("Colliding glider guns"));
    universe.advance(10 * PERIOD)?;

    let start = universe.pattern();
    let renderer = Renderer::new().cell_size(8);
    renderer.draw(&start)?.save(folder.join("colliding_guns.png"))?;

    // Gliders die as fast as they are made, so one period is an endless loop.
    let mut animation = renderer.animation(start.bounds());
    for _ in 0..PERIOD {
        animation.push(universe.pattern())?;
        universe.advance(1)?;
    }
    assert_eq!(universe.pattern(), start);
    animation.save(folder.join("colliding_guns.gif"))?;

    println!(
        "{} cells with period {PERIOD}: see colliding_guns.png and colliding_guns.gif",
        start.population()
    );
    Ok(())
}

#[cfg(not(feature = "render"))]
fn main() {
    eprintln!("This example needs the `render` feature.");
}
