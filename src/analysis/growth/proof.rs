//! Proving that a [`Formula`] holds for ever, by checking finitely many steps of it.
//!
//! Seen from afar, the formula's pattern is a figure of points (the bodies, and the crossings of
//! streams) and lines (the streams), scaled by n. What happens to a cell in P generations depends
//! only on the cells within P of it, a window whose size does not grow. Once n is so large that a
//! window sees one point or one line at most, with room to spare, larger n show no new windows:
//! the lines just get longer. So if the rule agrees with the formula there, it always will.
//!
//! A point that lies inside a line sees that line in one of Q alignments, in turn. Then Q steps in
//! a row are checked.

use super::formula::Formula;
use crate::Pattern;
use crate::analysis::lab::{Lab, Outcome};
use crate::analysis::space::{Vector, gcd, lcm, longer_side};

/// No proof is tried with more alignments, generations or cells than these.
const MOST_ALIGNMENTS: u64 = 256;
const MOST_GENERATIONS: f64 = (1u64 << 36) as f64;
const MOST_CELLS: u128 = 1 << 25;

type Line = [Vector; 2];

/// The point (`x` / `scale`, `y` / `scale`) of the figure at n = 1.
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

    /// The way from `other` to here, over the product of their scales.
    fn less(self, other: Point) -> (i128, i128) {
        (self.x * other.scale - other.x * self.scale, self.y * other.scale - other.y * self.scale)
    }

    fn distance(self, other: Point) -> f64 {
        let (dx, dy) = self.less(other);
        (dx as f64).hypot(dy as f64) / (self.scale * other.scale) as f64
    }
}

fn cross(a: (i128, i128), b: (i128, i128)) -> i128 {
    a.0 * b.1 - a.1 * b.0
}

fn crossing(first: Line, second: Line) -> Option<Point> {
    let ([a, b], [c, d]) = (first.map(Point::new), second.map(Point::new));
    let (way, other_way) = (b.less(a), d.less(c));
    let turn = cross(way, other_way);
    let [part, other_part] = [other_way, way].map(|way| cross(c.less(a), way) * turn.signum());
    let scale = turn.abs();
    let point = Point { x: a.x * scale + way.0 * part, y: a.y * scale + way.1 * part, scale };
    ((1..scale).contains(&part) && (1..scale).contains(&other_part)).then_some(point)
}

/// The least distance between things in the figure that do not touch, and Q.
fn clearance_and_alignments(formula: &Formula) -> Option<(f64, u64)> {
    let lines: Vec<Line> = formula.streams.iter().map(|stream| stream.ends).collect();
    let mut points: Vec<Point> = formula.bodies.keys().copied().map(Point::new).collect();
    for (index, &line) in lines.iter().enumerate() {
        points.extend(lines[..index].iter().filter_map(|&other| crossing(line, other)));
    }
    let (mut distances, mut alignments) = (Vec::new(), 1);
    for point in &points {
        distances.extend(points.iter().map(|&other| point.distance(other)));
        for [start, end] in lines.iter().map(|line| line.map(Point::new)) {
            let (way, offset) = (end.less(start), point.less(start));
            let length_squared = way.0 * way.0 + way.1 * way.1;
            let (part, whole) = (way.0 * offset.0 + way.1 * offset.1, length_squared * point.scale);
            if !(0..whole).contains(&part) {
                continue;
            }
            let aside = cross(way, offset).abs();
            distances.push(aside as f64 / point.scale as f64 / (length_squared as f64).sqrt());
            if aside == 0 {
                let (part, whole) = (u64::try_from(part).ok()?, u64::try_from(whole).ok()?);
                alignments = lcm([alignments, whole / gcd(whole, part)])?;
            }
        }
    }
    let clearance = distances.into_iter().filter(|&distance| distance > 0.0).min_by(f64::total_cmp)?;
    (alignments <= MOST_ALIGNMENTS).then_some((clearance, alignments))
}

/// Runs `start` beside `formula`. If that proves it, returns an n from which it holds, with the
/// pattern there.
pub(super) fn prove(lab: &mut Lab, start: &Pattern, formula: &Formula) -> Outcome<Option<(i64, Pattern)>> {
    let (Some(bounds), Some((clearance, alignments))) = (start.bounds(), clearance_and_alignments(formula))
    else {
        return Ok(None);
    };
    // Bodies and streams lie around the figure's points and lines by no more than the start's size.
    let window = (longer_side(bounds.into()) as f64 + 2.0 * formula.period as f64) * std::f64::consts::SQRT_2;
    // At three windows' clearance, a window that sees two lines is in their first third, and the
    // middle of each line is seen alone.
    let enough = (3.0 * window / clearance).ceil() + 8.0 * alignments as f64;
    if enough * formula.period as f64 > MOST_GENERATIONS || formula.size(enough as i64) > MOST_CELLS {
        return Ok(None);
    }
    let (enough, mut universe) = (enough as i64, lab.universe(start)?);
    // A wrong formula is usually caught on the way.
    let on_the_way = (1..4).rev().map(|halvings| enough >> halvings);
    let mut last = None;
    for n in on_the_way.chain(enough..=enough + alignments as i64) {
        let expected = formula.pattern(lab, n)?;
        let generations = n as u64 * formula.period - universe.generation();
        lab.advance(&mut universe, generations)?;
        if lab.snapshot(&universe)? != expected {
            return Ok(None);
        }
        last = Some((n, expected));
    }
    Ok(last)
}
