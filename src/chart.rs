//! Line charts as SVG, and the escaping that any SVG text needs.
//!
//! ```text
//!   title
//!   y ┤     ╱──    ── first line
//!     ┤ ╱──╱       ── second line
//!     └─┬──┬──┬─
//!          x
//! ```
//!
//! Invariant: the output is well-formed XML with finite coordinates, whatever the text and numbers.

use std::fmt::{self, Display};

const PLOT_WIDTH: f64 = 600.0;
const PLOT_HEIGHT: f64 = 340.0;
const LEFT: f64 = 84.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 58.0;
/// About the width of a character of the legend.
const CHARACTER_WIDTH: f64 = 7.5;
const LEGEND_ROW: f64 = 20.0;
/// The most steps from tick to tick along an axis.
const MOST_STEPS: f64 = 8.0;
/// A line with no more points than this has a dot on each.
const MOST_DOTS: usize = 32;
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
/// Lines are dashed once the colours have run out.
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

/// `text` as XML character data or an attribute's value. Characters that XML forbids become U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&apos;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// An axis, with its label.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis<'a> {
    /// For whole numbers: ticks are never closer than 1.
    Linear(&'a str),
    /// Points that are not above 0 are left out.
    Log(&'a str),
}

/// A line through `points`, in their order. Points that are not finite are left out.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) label: String,
    pub(crate) points: Vec<(f64, f64)>,
}

/// A chart. Its [`Display`] is the SVG document.
#[derive(Clone, Debug)]
pub(crate) struct Chart<'a> {
    pub(crate) title: &'a str,
    pub(crate) x: Axis<'a>,
    pub(crate) y: Axis<'a>,
    pub(crate) lines: Vec<Line>,
}

impl<'a> Axis<'a> {
    fn label(self) -> &'a str {
        let (Axis::Linear(label) | Axis::Log(label)) = self;
        label
    }

    /// Where `value` lies along the axis: itself, or its logarithm.
    fn position(self, value: f64) -> Option<f64> {
        Some(if let Axis::Log(_) = self { value.log10() } else { value }).filter(|place| place.abs() < 1e300)
    }

    fn tick_text(self, position: f64, step: f64) -> String {
        let plain =
            if let Axis::Log(_) = self { (-3.0..=4.0).contains(&position) } else { position.abs() < 1e7 };
        match self {
            Axis::Log(_) if plain => format!("{:.*}", (-position).max(0.0) as usize, 10f64.powf(position)),
            Axis::Log(_) => format!("1e{position}"),
            Axis::Linear(_) if plain => format!("{}", position + 0.0),
            Axis::Linear(_) => {
                let digits = position.abs().log10().floor() - step.log10().floor();
                format!("{position:.*e}", digits.max(0.0) as usize)
            }
        }
    }
}

/// The stretch of an axis that is shown: a whole number of steps from tick to tick.
#[derive(Clone, Copy, Debug)]
struct Ticks {
    first: f64,
    step: f64,
    steps: u32,
}

impl Ticks {
    fn around(positions: impl Iterator<Item = f64>) -> Self {
        let ends = positions.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        // Far from 0, closer ticks would need labels too long to fit.
        let least = ((high - low) / MOST_STEPS).max(low.abs().max(high.abs()) * 1e-5).max(1.0);
        let unit = 10f64.powf(least.log10().floor());
        let step = unit * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * unit >= least).unwrap_or(10.0);
        let first = (low / step).floor();
        Self { first: first * step, step, steps: (((high / step).ceil() - first) as u32).max(1) }
    }

    /// How far along `position` is, from 0 to 1.
    fn fraction(self, position: f64) -> f64 {
        (position - self.first) / (self.step * f64::from(self.steps))
    }

    fn positions(self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(move |index| self.first + self.step * f64::from(index))
    }
}

/// The ticks of both axes, which place points on the page.
#[derive(Clone, Copy, Debug)]
struct Frame(Ticks, Ticks);

impl Frame {
    fn across(self, x: f64) -> f64 {
        LEFT + PLOT_WIDTH * self.0.fraction(x)
    }

    fn down(self, y: f64) -> f64 {
        TOP + PLOT_HEIGHT * (1.0 - self.1.fraction(y))
    }
}

impl Chart<'_> {
    fn positions(&self, line: &Line) -> impl Iterator<Item = (f64, f64)> {
        line.points.iter().filter_map(|&(x, y)| self.x.position(x).zip(self.y.position(y)))
    }

    fn write_axes(&self, f: &mut fmt::Formatter<'_>, frame: Frame) -> fmt::Result {
        let (right, bottom) = (LEFT + PLOT_WIDTH, TOP + PLOT_HEIGHT);
        for position in frame.0.positions() {
            let (x, text) = (frame.across(position), self.x.tick_text(position, frame.0.step));
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#e4e4e4"/>"##)?;
            writeln!(f, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{text}</text>"#, bottom + 19.0)?;
        }
        for position in frame.1.positions() {
            let (y, text) = (frame.down(position), self.y.tick_text(position, frame.1.step));
            writeln!(f, r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#e4e4e4"/>"##)?;
            writeln!(f, r#"<text x="{}" y="{:.1}" text-anchor="end">{text}</text>"#, LEFT - 7.0, y + 4.0)?;
        }
        writeln!(f, r##"<path d="M{LEFT} {TOP}V{bottom}H{right}" fill="none" stroke="#555"/>"##)?;
        let under = format!("translate({} {})", LEFT + PLOT_WIDTH / 2.0, bottom + 43.0);
        let beside = format!("translate(19 {}) rotate(-90)", TOP + PLOT_HEIGHT / 2.0);
        for (place, axis) in [(under, self.x), (beside, self.y)] {
            writeln!(f, r#"<text transform="{place}" text-anchor="middle">{}</text>"#, escape(axis.label()))?;
        }
        Ok(())
    }

    /// Draws line `index` and its row of the legend.
    fn write_line(&self, f: &mut fmt::Formatter<'_>, frame: Frame, index: usize) -> fmt::Result {
        let line = &self.lines[index];
        let (colour, dashes) = (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
        let pen = format!(r#"fill="none" stroke="{colour}" stroke-width="1.6" stroke-dasharray="{dashes}""#);
        let points: Vec<_> = self.positions(line).map(|(x, y)| (frame.across(x), frame.down(y))).collect();
        write!(f, r#"<polyline {pen} stroke-linejoin="round" points=""#)?;
        thinned(&points).try_for_each(|(x, y)| write!(f, "{x:.1},{y:.1} "))?;
        writeln!(f, r#""/>"#)?;
        for (x, y) in points.iter().filter(|_| points.len() <= MOST_DOTS) {
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.8" fill="{colour}"/>"#)?;
        }
        let (x, y) = (LEFT + PLOT_WIDTH + 18.0, TOP + 8.0 + LEGEND_ROW * index as f64);
        writeln!(f, r#"<path d="M{x} {y}h22" {pen}/>"#)?;
        writeln!(f, r#"<text x="{}" y="{}">{}</text>"#, x + 29.0, y + 4.0, escape(&line.label))
    }
}

/// Of each run of points within one column of pixels, the first, highest, lowest and last. They
/// draw the same line, and keep the file small.
fn thinned(points: &[(f64, f64)]) -> impl Iterator<Item = (f64, f64)> {
    points.chunk_by(|a, b| a.0.floor() == b.0.floor()).flat_map(|run| {
        let by_height = |&a: &usize, &b: &usize| run[a].1.total_cmp(&run[b].1);
        let mut kept = vec![0, run.len() - 1];
        kept.extend((0..run.len()).min_by(by_height).into_iter().chain((0..run.len()).max_by(by_height)));
        kept.sort_unstable();
        kept.dedup();
        kept.into_iter().map(|index| run[index])
    })
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = || self.lines.iter().flat_map(|line| self.positions(line));
        let zero = matches!(self.y, Axis::Linear(_)).then_some(0.0);
        let frame =
            Frame(Ticks::around(all().map(|at| at.0)), Ticks::around(all().map(|at| at.1).chain(zero)));
        let longest = self.lines.iter().map(|line| line.label.chars().count()).max().unwrap_or(0);
        let width = LEFT + PLOT_WIDTH + 60.0 + (CHARACTER_WIDTH * longest as f64).ceil();
        let height = TOP + PLOT_HEIGHT.max(LEGEND_ROW * self.lines.len() as f64) + BOTTOM;
        let title = escape(self.title);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(
            f,
            r##"viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#222">"##
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        writeln!(f, r#"<text x="{LEFT}" y="31" font-size="16" font-weight="bold">{title}</text>"#)?;
        self.write_axes(f, frame)?;
        (0..self.lines.len()).try_for_each(|index| self.write_line(f, frame, index))?;
        writeln!(f, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(title: &str, axis: Axis<'_>, points: Vec<(f64, f64)>) -> String {
        Chart { title, x: axis, y: axis, lines: vec![Line { label: title.into(), points }] }.to_string()
    }

    fn texts(svg: &str) -> Vec<String> {
        let document = roxmltree::Document::parse(svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        texts.filter_map(|node| Some(node.text()?.to_owned())).collect()
    }

    #[test]
    fn any_text_and_numbers_give_valid_xml() {
        let points = [(f64::NAN, 1.0), (0.0, -1.0), (f64::INFINITY, 2.0), (f64::MAX, f64::MIN), (1e19, 1e38)];
        for axis in [Axis::Linear("\"a\""), Axis::Log("'b'")] {
            for count in 0..=points.len() {
                let svg = chart("<script>&\0", axis, points[..count].to_vec());
                assert!(texts(&svg).contains(&"<script>&\u{fffd}".to_owned()));
                assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
            }
        }
    }

    #[test]
    fn log_axes_are_marked_at_powers_of_ten() {
        let svg = chart("", Axis::Log(""), vec![(2e3, 2e-4), (9e4, 0.09)]);
        assert_eq!(texts(&svg), ["1000", "10000", "1e5", "1e-4", "0.001", "0.01", "0.1"]);
    }

    #[test]
    fn a_long_line_is_thinned_but_keeps_its_peak() {
        let points = (0..100_000).map(|x| (f64::from(x), if x == 54_321 { 8.0 } else { 0.0 })).collect();
        let svg = chart("", Axis::Linear(""), points);
        assert!(svg.len() < 30_000);
        assert!(svg.contains(&format!(",{TOP:.1} ")));
    }
}
