//! Charts with a row for each of many things, where a line for each would be a tangle.
//!
//! ```text
//!   title
//!   ● first series  ● second series
//!   name  figure      panel's label        panel's label
//!                    1    10   100        1    10   100
//!   a          3       ●     ●            ●  ●  ●  ●  ●
//!   b         12    ●           ●         ●  ●  ●
//! ```

use std::fmt::{self, Display};

use super::axis::{Axis, Ticks};
use super::{CHARACTER_WIDTH, COLOURS, escape, write_start};

const MARGIN: f64 = 20.0;
/// The baselines of the legend and of the headings, and the top of the first row.
const LEGEND_LINE: f64 = 58.0;
const HEADING_LINE: f64 = 88.0;
const TOP: f64 = 114.0;
const ROW_HEIGHT: f64 = 16.0;
const COLUMN_GAP: f64 = 14.0;
const PANEL_WIDTH: f64 = 330.0;
const PANEL_GAP: f64 = 44.0;

/// A chart. Its [`Display`] is the SVG document.
#[derive(Debug)]
pub(crate) struct RowChart<'a> {
    pub(crate) title: &'a str,
    /// The names of the series, each of which has a colour.
    pub(crate) series: Vec<String>,
    /// The first is aligned to the left, and the others to the right.
    pub(crate) columns: Vec<Column<'a>>,
    pub(crate) panels: Vec<Panel<'a>>,
}

#[derive(Debug)]
pub(crate) struct Column<'a> {
    pub(crate) heading: &'a str,
    /// One for each row.
    pub(crate) texts: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Panel<'a> {
    pub(crate) axis: Axis<'a>,
    pub(crate) dots: Vec<Dot>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dot {
    pub(crate) row: usize,
    pub(crate) series: usize,
    pub(crate) value: f64,
}

impl Column<'_> {
    /// With the gap after it.
    fn width(&self) -> f64 {
        let longest = self.texts.iter().map(|text| text.chars().count()).fold(self.heading.len(), usize::max);
        (CHARACTER_WIDTH * longest as f64).ceil() + COLUMN_GAP
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, x: f64, anchor: &str) -> fmt::Result {
        writeln!(f, r#"<g text-anchor="{anchor}">"#)?;
        writeln!(f, r#"<text x="{x}" y="{}" font-weight="bold">{}</text>"#, TOP - 7.0, escape(self.heading))?;
        for (row, text) in self.texts.iter().enumerate() {
            writeln!(f, r#"<text x="{x}" y="{}">{}</text>"#, middle_of(row) + 4.0, escape(text))?;
        }
        writeln!(f, "</g>")
    }
}

impl Panel<'_> {
    fn write(&self, f: &mut fmt::Formatter<'_>, left: f64, bottom: f64) -> fmt::Result {
        let ticks = Ticks::around(self.dots.iter().filter_map(|dot| self.axis.position(dot.value)));
        let page_x = |position: f64| left + PANEL_WIDTH * ticks.fraction(position);
        let middle = left + PANEL_WIDTH / 2.0;
        let label = escape(self.axis.label());
        writeln!(f, r#"<g text-anchor="middle">"#)?;
        writeln!(f, r#"<text x="{middle}" y="{HEADING_LINE}" font-weight="bold">{label}</text>"#)?;
        for position in ticks.positions() {
            let x = page_x(position);
            let text = self.axis.tick_text(position, ticks.spacing);
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#d4d4d4"/>"##)?;
            for y in [TOP - 7.0, bottom + 16.0] {
                writeln!(f, r#"<text x="{x:.1}" y="{y}">{text}</text>"#)?;
            }
        }
        writeln!(f, "</g>")?;
        for dot in &self.dots {
            if let Some(position) = self.axis.position(dot.value) {
                write_dot(f, page_x(position), middle_of(dot.row), dot.series)?;
            }
        }
        Ok(())
    }
}

fn middle_of(row: usize) -> f64 {
    TOP + ROW_HEIGHT * (row as f64 + 0.5)
}

/// The dots of later series are smaller, so that they do not hide those under them.
fn write_dot(f: &mut fmt::Formatter<'_>, x: f64, y: f64, series: usize) -> fmt::Result {
    let series = series % COLOURS.len();
    let radius = 6.0 - 0.7 * series as f64;
    writeln!(f, r#"<circle cx="{x:.1}" cy="{y}" r="{radius:.1}" fill="{}"/>"#, COLOURS[series])
}

impl Display for RowChart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.columns.first().map_or(0, |column| column.texts.len());
        let bottom = TOP + ROW_HEIGHT * rows as f64;
        let columns_width: f64 = self.columns.iter().map(Column::width).sum();
        let width = MARGIN + columns_width + (PANEL_WIDTH + PANEL_GAP) * self.panels.len() as f64 + MARGIN;
        write_start(f, width, bottom + 2.0 * MARGIN, MARGIN, self.title)?;

        let mut x = MARGIN;
        for (series, name) in self.series.iter().enumerate() {
            write_dot(f, x + 6.0, LEGEND_LINE - 4.0, series)?;
            writeln!(f, r#"<text x="{}" y="{LEGEND_LINE}">{}</text>"#, x + 17.0, escape(name))?;
            x += 34.0 + CHARACTER_WIDTH * name.chars().count() as f64;
        }
        for row in (0..rows).step_by(2) {
            let y = middle_of(row);
            writeln!(f, r##"<path d="M0 {y}h{width}" stroke="#f3f3f3" stroke-width="{ROW_HEIGHT}"/>"##)?;
        }

        let mut left = MARGIN;
        for (index, column) in self.columns.iter().enumerate() {
            match index {
                0 => column.write(f, left, "start")?,
                _ => column.write(f, left + column.width() - COLUMN_GAP, "end")?,
            }
            left += column.width();
        }
        for panel in &self.panels {
            panel.write(f, left + PANEL_GAP / 2.0, bottom)?;
            left += PANEL_WIDTH + PANEL_GAP;
        }
        writeln!(f, "</svg>")
    }
}
