//! Line charts.
//!
//! ```text
//!   title
//!   y ┤     ╱──    ── first line
//!     ┤ ╱──╱       ── second line
//!     └─┬──┬──┬─
//!          x
//! ```

use std::fmt::{self, Display};

use super::axis::{Axis, Ticks};
use super::{CHARACTER_WIDTH, COLOURS, escape, write_start};

const PLOT_WIDTH: f64 = 600.0;
const PLOT_HEIGHT: f64 = 340.0;
/// The margins around the plot.
const LEFT: f64 = 84.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 58.0;
const LEGEND_ROW: f64 = 20.0;
/// A line with no more points than this has a dot on each.
const MOST_DOTS: usize = 32;
/// Lines are dashed once the colours have run out.
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

/// The (x, y) of a line's points. They are gone through several times, so a long line should be an
/// iterator that is cheap to clone.
pub(crate) trait Points: IntoIterator<Item = (f64, f64)> + Clone {}

impl<P: IntoIterator<Item = (f64, f64)> + Clone> Points for P {}

/// A line through `points`, in their order. Points that are not finite are left out.
#[derive(Clone, Debug)]
pub(crate) struct Line<P = Vec<(f64, f64)>> {
    pub(crate) label: String,
    pub(crate) points: P,
}

/// A chart. Its [`Display`] is the SVG document.
#[derive(Clone, Debug)]
pub(crate) struct Chart<'a, P = Vec<(f64, f64)>> {
    pub(crate) title: &'a str,
    pub(crate) x: Axis<'a>,
    pub(crate) y: Axis<'a>,
    pub(crate) lines: Vec<Line<P>>,
}

/// The ticks of both axes, which turn positions into pixels of the page.
#[derive(Clone, Copy, Debug)]
struct Frame {
    x: Ticks,
    y: Ticks,
}

impl Frame {
    fn page_x(self, position: f64) -> f64 {
        LEFT + PLOT_WIDTH * self.x.fraction(position)
    }

    fn page_y(self, position: f64) -> f64 {
        TOP + PLOT_HEIGHT * (1.0 - self.y.fraction(position))
    }
}

impl<P: Points> Chart<'_, P> {
    pub(crate) fn with_marks<'a>(&'a self, marks: &'a [Mark]) -> Marked<'a, P> {
        Marked { chart: self, marks }
    }

    /// The positions of those points of `line` that can be drawn.
    fn positions(&self, line: &Line<P>) -> impl Iterator<Item = (f64, f64)> {
        line.points.clone().into_iter().filter_map(|(x, y)| self.x.position(x).zip(self.y.position(y)))
    }

    /// Ticks that enclose every point. A linear y axis also shows 0.
    fn frame(&self) -> Frame {
        let all = || self.lines.iter().flat_map(|line| self.positions(line));
        let zero = matches!(self.y, Axis::Linear(_)).then_some(0.0);
        Frame { x: Ticks::around(all().map(|(x, _)| x)), y: Ticks::around(all().map(|(_, y)| y).chain(zero)) }
    }

    fn write_axes(&self, f: &mut fmt::Formatter<'_>, frame: Frame) -> fmt::Result {
        let right = LEFT + PLOT_WIDTH;
        let bottom = TOP + PLOT_HEIGHT;
        for position in frame.x.positions() {
            let x = frame.page_x(position);
            let text = self.x.tick_text(position, frame.x.spacing);
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#e4e4e4"/>"##)?;
            writeln!(f, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{text}</text>"#, bottom + 19.0)?;
        }
        for position in frame.y.positions() {
            let y = frame.page_y(position);
            let text = self.y.tick_text(position, frame.y.spacing);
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
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = DASHES[index / COLOURS.len() % DASHES.len()];
        let pen = format!(r#"fill="none" stroke="{colour}" stroke-width="1.6" stroke-dasharray="{dashes}""#);
        let on_page = || self.positions(line).map(|(x, y)| (frame.page_x(x), frame.page_y(y)));

        write!(f, r#"<polyline {pen} stroke-linejoin="round" points=""#)?;
        for Point { x, y, .. } in thinned(on_page()) {
            write!(f, "{x:.1},{y:.1} ")?;
        }
        writeln!(f, r#""/>"#)?;
        if on_page().count() <= MOST_DOTS {
            for (x, y) in on_page() {
                writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.8" fill="{colour}"/>"#)?;
            }
        }

        let legend_x = LEFT + PLOT_WIDTH + 18.0;
        let legend_y = TOP + 8.0 + LEGEND_ROW * index as f64;
        writeln!(f, r#"<path d="M{legend_x} {legend_y}h22" {pen}/>"#)?;
        writeln!(f, r#"<text x="{}" y="{}">{}</text>"#, legend_x + 29.0, legend_y + 4.0, escape(&line.label))
    }
}

/// A point on the page, with its number along its line.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point {
    number: usize,
    x: f64,
    y: f64,
}

/// A line may have millions of points, for a few hundred columns of pixels. Of consecutive points in one
/// column this keeps the first, the highest, the lowest and the last, which draw the same line.
fn thinned(points: impl Iterator<Item = (f64, f64)>) -> impl Iterator<Item = Point> {
    let mut points = points.enumerate().map(|(number, (x, y))| Point { number, x, y }).peekable();
    let next_column = move || {
        let first = points.next()?;
        let [mut highest, mut lowest, mut last] = [first; 3];
        while let Some(point) = points.next_if(|point| point.x.floor() == first.x.floor()) {
            if point.y < highest.y {
                highest = point;
            }
            if point.y >= lowest.y {
                lowest = point;
            }
            last = point;
        }
        let mut kept = vec![first, highest, lowest, last];
        kept.sort_by_key(|point| point.number);
        kept.dedup();
        Some(kept)
    };
    std::iter::from_fn(next_column).flatten()
}

impl<P: Points> Display for Chart<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_marks(&[]).fmt(f)
    }
}

/// A numbered place in the plot, with a note under the chart.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) note: String,
}

/// A chart with marks. Its [`Display`] is the SVG document.
pub(crate) struct Marked<'a, P> {
    chart: &'a Chart<'a, P>,
    marks: &'a [Mark],
}

impl<P: Points> Display for Marked<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chart, marks } = self;
        let frame = chart.frame();
        let longest_label = chart.lines.iter().map(|line| line.label.chars().count()).max().unwrap_or(0);
        let legend_width = 60.0 + (CHARACTER_WIDTH * longest_label as f64).ceil();
        let legend_height = LEGEND_ROW * chart.lines.len() as f64;
        let notes_top = TOP + PLOT_HEIGHT.max(legend_height) + BOTTOM;
        let height = notes_top + LEGEND_ROW * marks.len() as f64;
        write_start(f, LEFT + PLOT_WIDTH + legend_width, height, LEFT, chart.title)?;
        chart.write_axes(f, frame)?;
        for index in 0..chart.lines.len() {
            chart.write_line(f, frame, index)?;
        }
        for (index, mark) in marks.iter().enumerate() {
            if let Some((x, y)) = chart.x.position(mark.x).zip(chart.y.position(mark.y)) {
                write_number(f, frame.page_x(x), frame.page_y(y), index + 1)?;
            }
            let y = notes_top + LEGEND_ROW * index as f64 + 4.0;
            write_number(f, LEFT + 7.0, y, index + 1)?;
            writeln!(f, r#"<text x="{}" y="{}">{}</text>"#, LEFT + 21.0, y + 4.0, escape(&mark.note))?;
        }
        writeln!(f, "</svg>")
    }
}

/// Writes a number in a ring around (`x`, `y`).
fn write_number(f: &mut fmt::Formatter<'_>, x: f64, y: f64, number: usize) -> fmt::Result {
    writeln!(f, r##"<circle cx="{x:.1}" cy="{y:.1}" r="7" fill="#fff" stroke="#222"/>"##)?;
    writeln!(f, r#"<text x="{x:.1}" y="{:.1}" font-size="10" text-anchor="middle">{number}</text>"#, y + 3.5)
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
        let points: Vec<_> =
            (0..100_000).map(|x| (f64::from(x), if x == 54_321 { 8.0 } else { 0.0 })).collect();
        let svg = chart("", Axis::Linear(""), points);
        assert!(svg.len() < 30_000);
        assert!(svg.contains(&format!(",{TOP:.1} ")));
    }
}
