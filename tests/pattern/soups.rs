//! Random soups.

use sparselife::{ErrorKind, Pattern, Rect};

use crate::model::EDGE;

/// Checks that the cells in `part` are within five standard deviations of `density`.
fn assert_density(soup: &Pattern, part: Rect, density: f64) {
    let expected = part.width as f64 * part.height as f64 * density;
    let found = soup.cropped(part).population() as f64;
    assert!((found - expected).abs() <= 5.0 * (expected * (1.0 - density)).sqrt(), "{found} for {expected}");
}

#[test]
fn a_soup_fills_its_area_evenly_at_any_density() {
    let area = Rect::new(-501, 77, 1_003, 1_001);
    for density in [0.0, 0.0005, 0.0039, 0.004, 0.1, 0.375, 0.5, 0.999, 1.0] {
        let soup = Pattern::soup(area, density, 11).unwrap();
        assert_eq!(soup.cropped(area), soup);
        for part in [
            area,
            Rect { width: 500, ..area },
            Rect { height: 500, ..area },
            Rect { x: 501, width: 1, ..area },
        ] {
            assert_density(&soup, part, density);
        }
    }
}

#[test]
fn neighbouring_cells_are_independent() {
    let soup = Pattern::soup(Rect::new(0, 0, 600, 600), 0.3, 5).unwrap();
    for (dx, dy) in [(1, 0), (0, 1), (64, 0)] {
        assert_density(&(&soup & soup.shifted(dx, dy).unwrap()), Rect::new(64, 64, 500, 500), 0.09);
    }
}

#[test]
fn the_seed_decides_the_cells() {
    for density in [0.001, 0.5] {
        let soup = |seed: u64| Pattern::soup(Rect::new(3, 3, 200, 200), density, seed).unwrap();
        assert_eq!(soup(1), soup(1));
        assert_ne!(soup(1), soup(2));
    }
}

#[test]
fn a_thin_soup_may_cover_the_plane() {
    let density = 4_000.0 / 2f64.powi(126);
    let soup = Pattern::soup(Rect::PLANE, density, 3).unwrap();
    assert_eq!(soup.cropped(Rect::PLANE), soup);
    assert_density(&soup, Rect::PLANE, density);
    assert_density(&soup, Rect::new(0, -EDGE, EDGE as u64, EDGE as u64), density);
}

#[test]
fn a_soup_may_touch_the_corner_of_the_plane() {
    let corner = Rect::new(EDGE - 70, EDGE - 3, 70, 3);
    let full = Pattern::soup(corner, 1.0, 0).unwrap();
    assert_eq!((full.bounds(), full.population()), (Some(corner), 210));
    assert!(Pattern::soup(Rect { width: 0, ..corner }, 1.0, 0).unwrap().is_empty());
}

#[test]
fn impossible_soups_are_refused() {
    let refusal = |area: Rect, density: f64| Pattern::soup(area, density, 0).unwrap_err().kind();
    for density in [-0.1, 1.1, f64::NAN, f64::INFINITY] {
        assert_eq!(refusal(Rect::new(0, 0, 4, 4), density), ErrorKind::InvalidArgument);
    }
    assert_eq!(refusal(Rect::new(EDGE - 1, 0, 2, 1), 0.5), ErrorKind::OutsidePlane);
    for density in [1e-12, 0.5] {
        assert_eq!(refusal(Rect::PLANE, density), ErrorKind::MemoryLimit);
    }
}

#[test]
fn making_and_combining_soups_heed_a_control() {
    let area = Rect::new(0, 0, 500, 500);
    let token = sparselife::CancelToken::new();
    let control = sparselife::Control::new().cancel_token(&token);
    let soup = Pattern::soup_with(area, 0.5, 1, control.clone()).unwrap();
    assert_eq!(soup, Pattern::soup(area, 0.5, 1).unwrap());

    token.cancel();
    let combined =
        soup.combined(sparselife::SetOperation::Union, &soup.shifted(3, 0).unwrap(), control.clone());
    for outcome in [
        combined,
        Pattern::soup_with(area, 0.5, 1, control.clone()),
        Pattern::soup_with(area, 0.001, 1, control),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), sparselife::ErrorKind::Cancelled);
    }
    let small = sparselife::Control::new().max_memory(1_000);
    assert_eq!(
        Pattern::soup_with(area, 0.5, 1, small).unwrap_err().kind(),
        sparselife::ErrorKind::MemoryLimit
    );
}
