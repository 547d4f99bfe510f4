//! States in their colours, and hexagons.

use sparselife::render::{ImageFormat, Renderer, Theme};
use sparselife::{ErrorKind, Pattern, Rect, Rule};

use crate::decode::{self, BACKGROUND, Image, LIVE};

fn images(renderer: &Renderer, pattern: &Pattern) -> [Image; 3] {
    let bytes = |format| renderer.draw(pattern).unwrap().to_bytes(format).unwrap();
    let (gif, _) = decode::gif(&bytes(ImageFormat::Gif)).remove(0);
    [decode::png(&bytes(ImageFormat::Png)), decode::svg(&bytes(ImageFormat::Svg)), gif]
}

#[test]
fn every_format_has_the_rules_colours() {
    let wire: Pattern = "x = 4, y = 1, rule = WireWorld\nA.BC!".parse().unwrap();
    for image in images(&Renderer::new().caption(false).window(Rect::new(0, 0, 4, 1)).cell_size(1), &wire) {
        assert_eq!(
            [0, 1, 2, 3].map(|x| image.at(x, 0)),
            [[0, 128, 255], [48, 48, 48], [255; 3], [255, 128, 0]]
        );
    }
}

#[test]
fn all_255_states_of_a_gradient_are_near_their_colours() {
    let rule: Rule = "/2/256".parse().unwrap();
    let row = Pattern::from_states(rule, (1..=255).map(|state| ((i64::from(state), 0), state))).unwrap();
    for image in images(&Renderer::new().caption(false).window(row.bounds().unwrap()).cell_size(1), &row) {
        for state in 1..=255 {
            let channels = image.at(usize::from(state) - 1, 0).into_iter().zip(rule.colour(state).unwrap());
            assert!(channels.into_iter().all(|(shown, wanted)| shown.abs_diff(wanted) <= 3), "{state}");
        }
    }
}

#[test]
fn from_afar_a_live_cell_shows_among_marks_and_marks_are_in_view() {
    let trail: Pattern = "x = 8, y = 2, rule = LifeHistory\n8B$A7B!".parse().unwrap();
    let [image, ..] =
        images(&Renderer::new().caption(false).window(Rect::new(0, 0, 8, 4)).size(2, 1), &trail);
    assert_eq!([1, 2].map(|state| trail.rule().colour(state).unwrap()), [image.at(0, 0), image.at(1, 0)]);
    assert_eq!(Renderer::new().bounds(&trail).unwrap(), Some(Rect::new(0, 0, 8, 2)));
}

#[test]
fn a_state_is_not_lost_on_the_themes_background() {
    let pale: Pattern = "x = 1, y = 1, rule = LifeHistory\nC!".parse().unwrap();
    let renderer =
        Renderer::new().theme(Theme::Light).caption(false).window(Rect::new(0, 0, 1, 1)).cell_size(1);
    assert!(images(&renderer, &pale)[0].at(0, 0).into_iter().all(|channel| channel < 200));
}

/// A cell and its six neighbours must look the same mirrored, which as squares they would not.
#[test]
fn a_hexagonal_rule_is_drawn_as_hexagons() {
    let flower = "2o$3o$b2o!".parse::<Pattern>().unwrap().with_rule("B2/S34H".parse().unwrap());
    let renderer = Renderer::new().caption(false).cell_size(24);
    let image = decode::png(&renderer.draw(&flower).unwrap().to_bytes(ImageFormat::Png).unwrap());
    let live_in = |y: usize| (0..image.width).filter(|&x| image.at(x, y) == LIVE).collect::<Vec<usize>>();
    let rows: Vec<Vec<usize>> = (0..image.height).map(live_in).filter(|row| !row.is_empty()).collect();
    let middles: Vec<usize> = rows.iter().map(|row| row[0] + row[row.len() - 1]).collect();
    assert!(middles.iter().all(|&middle| middle == middles[0]), "{middles:?}");
    // The top row has only the points of two hexagons.
    assert!(rows[0].len() <= 10 && rows[rows.len() / 2].len() == 3 * 22);
    assert!(image.count(BACKGROUND) > 0);

    let mut animation = renderer.animation(None);
    animation.push(&flower).unwrap();
    assert_eq!(animation.push(flower.with_rule(Rule::LIFE)).unwrap_err().kind(), ErrorKind::InvalidArgument);
}
