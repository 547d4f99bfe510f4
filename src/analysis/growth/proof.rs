//! Proving that a [`Formula`] holds for ever, by checking finitely many generations.
//!
//! Seen from far away, the formula's pattern is a *figure* of points and lines, magnified n times. The
//! lines are the streams. The points are the bodies, and the places where two streams cross.
//!
//! What happens to a cell in P generations depends only on the cells within P of it. That *window* keeps
//! its size as the figure grows. So from some n on, a window shows only the surroundings of one point, or
//! a piece of one line. A larger n makes the lines longer, but shows no window that has not been seen.
//! Hence if the real pattern goes from the formula's n to its n + 1 there, it does so for every larger n.
//!
//! There is one complication. A point that lies on a line, between its ends, slides along the stream's
//! repeats as n grows, and is in the same *alignment* with them only every so many periods. So that many
//! consecutive values of n are checked.

use std::f64::consts::SQRT_2;

use super::formula::Formula;
use crate::Pattern;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::{Vector, gcd, lcm};

/// No proof is tried with more alignments, generations or cells than these.
const MOST_ALIGNMENTS: u64 = 256;
const MOST_GENERATIONS: f64 = (1u64 << 36) as f64;
const MOST_CELLS: u128 = 1 << 25;

/// The last value of n that a proof checked, and the pattern there.
#[derive(Debug)]
pub(super) struct Proof {
    pub(super) n: i64,
    pub(super) pattern: Pattern,
}

/// Runs `start` beside `formula` until that is proved. `None` if they differ, or it would take too long.
pub(super) fn prove(runner: &mut Runner, start: &Pattern, formula: &Formula) -> Outcome<Option<Proof>> {
    let Some(bounds) = start.bounds() else { return Ok(None) };
    let Some(Figure { clearance, alignments }) = Figure::of(formula) else { return Ok(None) };

    // A real body or stream is not a point or a line, but it stays within the start's size of one. So a
    // window counts as that much larger. This is its diagonal.
    let window = (Area::from(bounds).longer_side() as f64 + 2.0 * formula.period as f64) * SQRT_2;
    // With everything three windows apart, two lines from one point share a window only in their first
    // third, so the middle of each line is seen alone. The rest is a margin of several repeats.
    let large_enough = (3.0 * window / clearance).ceil() + 8.0 * alignments as f64;
    if large_enough * formula.period as f64 > MOST_GENERATIONS
        || formula.size(large_enough as i64) > MOST_CELLS
    {
        return Ok(None);
    }
    let large_enough = large_enough as i64;

    // The proof does not need the early checks, but they catch most wrong formulas cheaply.
    let early = [large_enough / 8, large_enough / 4, large_enough / 2];
    let needed = large_enough..=large_enough + alignments as i64;
    let mut universe = runner.universe(start)?;
    let mut proof = None;
    for n in early.into_iter().chain(needed) {
        let pattern = formula.pattern(runner, n)?;
        if runner.snapshot_at(&mut universe, n as u64 * formula.period)? != pattern {
            return Ok(None);
        }
        proof = Some(Proof { n, pattern });
    }
    Ok(proof)
}

/// What the proof needs to know about the figure at n = 1.
#[derive(Clone, Copy, Debug)]
struct Figure {
    /// The least distance between a point and another point or a line, among those that do not touch.
    clearance: f64,
    /// The number of periods after which every point on a line has the same alignment again.
    alignments: u64,
}

impl Figure {
    /// `None` if there are too many alignments.
    fn of(formula: &Formula) -> Option<Figure> {
        let lines: Vec<Line> = formula.streams.iter().map(|stream| Line::new(stream.ends)).collect();
        let mut points: Vec<Point> = formula.bodies.keys().copied().map(Point::new).collect();
        for (index, line) in lines.iter().enumerate() {
            points.extend(lines[..index].iter().filter_map(|&other| line.crossing(other)));
        }

        let mut distances = Vec::new();
        let mut alignments = 1;
        for point in &points {
            distances.extend(points.iter().map(|&other| point.distance(other)));
            for line in &lines {
                // The point is level with the place that is `part / whole` of the way along the line.
                let offset = point.offset_from(line.start);
                let length_squared = line.direction.dot(line.direction);
                let part = line.direction.dot(offset);
                let whole = length_squared * point.scale;
                if !(0..whole).contains(&part) {
                    // The nearest place on the line is one of its ends, which are among the points.
                    continue;
                }
                let sideways = line.direction.cross(offset).abs();
                distances.push(sideways as f64 / point.scale as f64 / (length_squared as f64).sqrt());
                if sideways == 0 {
                    // The point is on the line, and slides `part / whole` of a repeat in each period.
                    let part = u64::try_from(part).ok()?;
                    let whole = u64::try_from(whole).ok()?;
                    alignments = lcm([alignments, whole / gcd(whole, part)])?;
                }
            }
        }
        let clearance = distances.into_iter().filter(|&distance| distance > 0.0).min_by(f64::total_cmp)?;
        (alignments <= MOST_ALIGNMENTS).then_some(Figure { clearance, alignments })
    }
}

/// The point (`x / scale`, `y / scale`). Lines cross at fractions of a cell, which must be kept exact.
#[derive(Clone, Copy, Debug)]
struct Point {
    x: i128,
    y: i128,
    scale: i128,
}

impl Point {
    fn new((x, y): Vector) -> Self {
        Self { x: x.into(), y: y.into(), scale: 1 }
    }

    /// The move from `other` to here, multiplied by both their scales.
    fn offset_from(self, other: Point) -> Offset {
        Offset {
            x: self.x * other.scale - other.x * self.scale,
            y: self.y * other.scale - other.y * self.scale,
        }
    }

    fn distance(self, other: Point) -> f64 {
        let Offset { x, y } = self.offset_from(other);
        (x as f64).hypot(y as f64) / (self.scale * other.scale) as f64
    }
}

#[derive(Clone, Copy, Debug)]
struct Offset {
    x: i128,
    y: i128,
}

impl Offset {
    fn dot(self, other: Offset) -> i128 {
        self.x * other.x + self.y * other.y
    }

    fn cross(self, other: Offset) -> i128 {
        self.x * other.y - self.y * other.x
    }
}

/// The line from `start`, whose scale is 1, to `start + direction`.
#[derive(Clone, Copy, Debug)]
struct Line {
    start: Point,
    direction: Offset,
}

impl Line {
    fn new(ends: [Vector; 2]) -> Self {
        let [start, end] = ends.map(Point::new);
        Self { start, direction: end.offset_from(start) }
    }

    /// Where the two lines cross, if that is strictly between the ends of both.
    fn crossing(self, other: Line) -> Option<Point> {
        // By Cramer's rule, the crossing is `own_part / scale` of the way along this line, and
        // `other_part / scale` along the other. For parallel lines the scale is 0.
        let determinant = self.direction.cross(other.direction);
        let between_starts = other.start.offset_from(self.start);
        let scale = determinant.abs();
        let own_part = between_starts.cross(other.direction) * determinant.signum();
        let other_part = between_starts.cross(self.direction) * determinant.signum();
        let is_inside = |part: i128| 0 < part && part < scale;
        (is_inside(own_part) && is_inside(other_part)).then_some(Point {
            x: self.start.x * scale + self.direction.x * own_part,
            y: self.start.y * scale + self.direction.y * own_part,
            scale,
        })
    }
}
