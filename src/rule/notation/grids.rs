//! The suffix for a bounded grid: `:P30,20`, `:T30+5,20`, `:K30*,20`, `:C30,20`, `:S30`.

use super::Reading;
use crate::rule::{Axis, Edges, Grid};

/// A width or a height, with what may follow it.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    is_twisted: bool,
    shift: Option<i64>,
}

impl Side {
    fn read(text: &str) -> Reading<Self> {
        let (text, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = text.trim().strip_suffix('*').unwrap_or(text);
        let read_shift = || shift.trim().parse().map_err(|_| "expected a shift such as the +5 in :T30+5,20");
        Ok(Self {
            length: length.trim().parse().map_err(|_| "expected a grid size such as :T30,20")?,
            is_twisted: length.len() < text.len(),
            shift: if shift.is_empty() { None } else { Some(read_shift()?) },
        })
    }
}

/// Reads what follows the colon, in small letters.
pub(super) fn read(text: &str) -> Reading<Grid> {
    let Some((kind @ ("p" | "t" | "k" | "c" | "s"), sides)) = text.split_at_checked(1) else {
        return Err(
            "expected a plane such as :P30,20, a torus such as :T30,20, or :K, :C or :S after the colon"
                .into(),
        );
    };
    let (width, height) = match sides.split_once(',') {
        Some(_) if kind == "s" => return Err("a sphere has one size, as in :S30".into()),
        Some((width, height)) => (Side::read(width)?, Side::read(height)?),
        None => Side::read(sides).map(|side| (side, Side { is_twisted: false, shift: None, ..side }))?,
    };
    let shift = match (width.shift, height.shift) {
        (Some(_), Some(_)) => return Err("only one pair of edges can be shifted".into()),
        (Some(by), None) => Some((Axis::X, by)),
        (None, by) => by.map(|by| (Axis::Y, by)),
    };
    let edges = match (kind, shift) {
        ("k", _) => klein_bottle(width, height, shift)?,
        _ if width.is_twisted || height.is_twisted => {
            return Err("only a Klein bottle (:K) has a star".into());
        }
        ("t", Some((along, by))) => Edges::ShiftedTorus { along, by },
        (_, Some(_)) => return Err("only a torus (:T) or a Klein bottle (:K) can be shifted".into()),
        ("t", None) => Edges::Torus,
        ("c", None) => Edges::CrossSurface,
        ("s", None) => Edges::Sphere,
        _ => Edges::Dead,
    };
    Ok(edges.grid(width.length, height.length))
}

fn klein_bottle(width: Side, height: Side, shift: Option<(Axis, i64)>) -> Reading<Edges> {
    if width.is_twisted && height.is_twisted {
        return Err(
            "a Klein bottle has one star; with both pairs of edges reversed it is a cross-surface (:C)"
                .into(),
        );
    }
    let (along, length) = if width.is_twisted { (Axis::X, width.length) } else { (Axis::Y, height.length) };
    match shift {
        Some((axis, _)) if axis != along => {
            Err("a Klein bottle can be shifted only on the side with the star".into())
        }
        Some((_, by)) => Ok(Edges::KleinBottle { along, shifted: !by.unsigned_abs().is_multiple_of(length) }),
        None => Ok(Edges::KleinBottle { along, shifted: false }),
    }
}

/// The suffix with its colon; or nothing, for the whole plane.
pub(super) fn spell(grid: Grid) -> String {
    let (width, height) = grid.size();
    let marked = |kind: char, along: Axis, mark: &str| match along {
        Axis::X => format!(":{kind}{width}{mark},{height}"),
        Axis::Y => format!(":{kind}{width},{height}{mark}"),
    };
    match grid.edges() {
        _ if grid == Grid::Unbounded => String::new(),
        Edges::Dead => format!(":P{width},{height}"),
        Edges::Torus => format!(":T{width},{height}"),
        Edges::ShiftedTorus { along, by } => marked('T', along, &format!("{by:+}")),
        Edges::KleinBottle { along, shifted } => marked('K', along, if shifted { "*+1" } else { "*" }),
        Edges::CrossSurface => format!(":C{width},{height}"),
        Edges::Sphere => format!(":S{width}"),
    }
}
