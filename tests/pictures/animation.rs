//! Animated GIFs.

use std::time::Duration;

use sparselife::render::{ImageFormat, Renderer, Scene};
use sparselife::{Pattern, Rect};

use crate::decode::{self, LIVE};

fn soup(seed: u64) -> Pattern {
    Pattern::soup(Rect::new(0, 0, 20, 10), 0.3, seed).unwrap().with_generation(seed)
}

#[test]
fn each_frame_is_the_still_picture_of_its_pattern() {
    let renderer = Renderer::new().window(Rect::new(-2, -2, 24, 14)).cell_size(6);
    let patterns = [soup(1), soup(2), soup(2), Pattern::new(), soup(3)];
    let mut animation = renderer.animation(None);
    patterns.iter().for_each(|pattern| animation.push(pattern).unwrap());
    let frames = decode::gif(&animation.into_bytes().unwrap());
    assert_eq!(frames.len(), patterns.len());
    for ((frame, _), pattern) in frames.iter().zip(patterns) {
        assert!(*frame == decode::png(&renderer.draw(pattern).unwrap().to_bytes(ImageFormat::Png).unwrap()));
    }
}

#[test]
fn the_bounds_stay_in_view() {
    let mut animation =
        Renderer::new().cell_size(1).caption(false).animation(Some(Rect::new(-50, 0, 120, 60)));
    for (x, y) in [(0, 0), (-50, 0), (50, 50)] {
        animation.push(soup(1).shifted(x, y).unwrap()).unwrap();
    }
    let lit: Vec<_> =
        decode::gif(&animation.into_bytes().unwrap()).iter().map(|(frame, _)| frame.count(LIVE)).collect();
    assert_eq!(lit, [soup(1).population() as usize; 3]);
}

#[test]
fn frame_times_are_rounded_to_what_browsers_play() {
    for (time, hundredths) in
        [(Duration::ZERO, 2), (Duration::from_millis(127), 13), (Duration::MAX, u16::MAX)]
    {
        let mut animation = Renderer::new().size(80, 80).frame_time(time).animation(None);
        animation.push(soup(1)).unwrap();
        assert_eq!(decode::gif(&animation.into_bytes().unwrap())[0].1, hundredths);
    }
}

#[test]
fn a_second_of_frames_lasts_a_second_at_any_rate() {
    for rate in [3, 7, 24, 30, 45, 50] {
        let renderer = Renderer::new().size(80, 80).frame_time(Duration::from_secs(1) / rate);
        let mut animation = renderer.animation(None);
        (0..rate).for_each(|_| animation.push(soup(1)).unwrap());
        let frames = decode::gif(&animation.into_bytes().unwrap());
        let delays: Vec<u32> = frames.iter().map(|&(_, delay)| delay.into()).collect();
        assert_eq!(delays.iter().sum::<u32>(), 100, "{rate}");
        assert!(delays.iter().all(|delay| (100 / rate..=100 / rate + 1).contains(delay)), "{delays:?}");
    }
}

#[test]
fn a_refused_frame_leaves_the_earlier_frames() {
    let mut animation = Renderer::new().animation(None);
    animation.push(soup(1)).unwrap();
    let comparison = Scene::comparison(&soup(1), &soup(2), Rect::new(0, 0, 5, 5)).unwrap();
    assert!(animation.push(comparison).unwrap_err().to_string().contains("cannot mix"));
    assert_eq!(decode::gif(&animation.into_bytes().unwrap()).len(), 1);
}

#[test]
fn an_animation_needs_a_frame_and_a_gif_file() {
    let folder = tempfile::tempdir().unwrap();
    let save =
        |name: &str| Renderer::new().animation(None).save(folder.path().join(name)).unwrap_err().to_string();
    assert!(save("a.gif").contains("at least one frame"));
    assert!(save("a.png").contains("ends in .gif"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
