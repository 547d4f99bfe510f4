//! Reading pictures back into pixels.

use std::collections::BTreeSet;
use std::io::Cursor;

use sparselife::{Cell, Rect};

pub(crate) type Colour = [u8; 3];

// The dark theme.
pub(crate) const BACKGROUND: Colour = [0x0d, 0x14, 0x24];
pub(crate) const LIVE: Colour = [0xa4, 0xff, 0xe4];
pub(crate) const EDGE: Colour = [0x8f, 0x7d, 0xff];
pub(crate) const DIFFERING: Colour = [0xff, 0x4d, 0x6d];
pub(crate) const ESCAPED: Colour = [0xff, 0xb9, 0x38];

#[derive(Clone, PartialEq)]
pub(crate) struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Colour>,
}

impl Image {
    fn blank(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 3]; width * height] }
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> Colour {
        assert!(x < self.width);
        self.pixels[y * self.width + x]
    }

    pub(crate) fn count(&self, colour: Colour) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// The cells of `window` whose middle has `colour`, if it is drawn from the pixel column `left`
    /// with cells of `size` pixels.
    pub(crate) fn cells(&self, window: Rect, left: usize, size: usize, colour: Colour) -> BTreeSet<Cell> {
        let places =
            (0..window.height as usize).flat_map(|y| (0..window.width as usize).map(move |x| (x, y)));
        places
            .filter(|(x, y)| self.at(left + x * size + size / 2, y * size + size / 2) == colour)
            .map(|(x, y)| Cell::new(window.x + x as i64, window.y + y as i64))
            .collect()
    }
}

pub(crate) fn brightness(colour: Colour) -> u32 {
    colour.into_iter().map(u32::from).sum()
}

pub(crate) fn png(bytes: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut channels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut channels).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Rgb);
    Image {
        width: frame.width as usize,
        height: frame.height as usize,
        pixels: channels.as_chunks().0.to_vec(),
    }
}

/// What is on the screen after each frame, and for how many hundredths of a second.
pub(crate) fn gif(bytes: &[u8]) -> Vec<(Image, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let mut screen = Image::blank(decoder.width().into(), decoder.height().into());
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!((frame.buffer.len(), frame.dispose), (4 * screen.pixels.len(), gif::DisposalMethod::Keep));
        for (pixel, &[red, green, blue, alpha]) in screen.pixels.iter_mut().zip(frame.buffer.as_chunks().0) {
            if alpha != 0 {
                *pixel = [red, green, blue];
            }
        }
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

/// Paints the paths, which must be rectangles. Text is left out.
pub(crate) fn svg(bytes: &[u8]) -> Image {
    let document = roxmltree::Document::parse(str::from_utf8(bytes).unwrap()).unwrap();
    let side = |name| document.root_element().attribute(name).unwrap().parse().unwrap();
    let mut image = Image::blank(side("width"), side("height"));
    for path in document.descendants().filter(|node| node.has_tag_name("path")) {
        let [_, colour @ ..] =
            u32::from_str_radix(&path.attribute("fill").unwrap()[1..], 16).unwrap().to_be_bytes();
        for rectangle in path.attribute("d").unwrap().split_terminator('z') {
            let numbers: Vec<usize> =
                rectangle.split(['M', ' ', 'h', 'v', '-']).flat_map(str::parse).collect();
            let [x, y, width, height, back] = numbers[..] else { panic!("no rectangle: {rectangle}") };
            assert_eq!(width, back);
            for row in y..y + height {
                image.pixels[row * image.width..][..image.width][x..x + width].fill(colour);
            }
        }
    }
    image
}

/// The phrases that an SVG shows.
pub(crate) fn svg_texts(bytes: &[u8]) -> Vec<String> {
    let document = roxmltree::Document::parse(str::from_utf8(bytes).unwrap()).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    let phrases = document.descendants().filter(|node| node.has_tag_name("tspan"));
    phrases.map(|node| node.text().unwrap().to_owned()).collect()
}
