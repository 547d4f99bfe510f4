//! The axes of charts, and their ticks.

/// An axis has about this many intervals between its ticks, or fewer.
const MOST_INTERVALS: f64 = 8.0;
/// Positions from this size on are left out, so that sums of them stay finite.
const HUGE: f64 = 1e300;

/// An axis, with its label.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis<'a> {
    /// For whole numbers: ticks are never closer than 1.
    Linear(&'a str),
    /// Points that are not above 0 are left out.
    Log(&'a str),
}

impl<'a> Axis<'a> {
    pub(super) fn label(self) -> &'a str {
        let (Axis::Linear(label) | Axis::Log(label)) = self;
        label
    }

    /// The *position* of `value` along the axis: itself, or its logarithm. `None` if it cannot be drawn.
    pub(super) fn position(self, value: f64) -> Option<f64> {
        let position = match self {
            Axis::Linear(_) => value,
            Axis::Log(_) => value.log10(),
        };
        (position.abs() < HUGE).then_some(position)
    }

    /// The text for a tick at `position`, among ticks that are `spacing` apart.
    pub(super) fn tick_text(self, position: f64, spacing: f64) -> String {
        match self {
            Axis::Log(_) if (-3.0..=4.0).contains(&position) => {
                let decimals = (-position).max(0.0) as usize;
                format!("{:.decimals$}", 10f64.powf(position))
            }
            Axis::Log(_) => format!("1e{position}"),
            // Adding 0 turns -0 into 0.
            Axis::Linear(_) if position.abs() < 1e7 => format!("{}", position + 0.0),
            Axis::Linear(_) => {
                // Just enough digits to tell this tick from the next.
                let decimals = (position.abs().log10().floor() - spacing.log10().floor()).max(0.0) as usize;
                format!("{position:.decimals$e}")
            }
        }
    }
}

/// The evenly spaced ticks of an axis. The plot reaches from the first to the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticks {
    first: f64,
    pub(super) spacing: f64,
    intervals: u32,
}

impl Ticks {
    /// Ticks at round numbers that enclose all `positions`.
    pub(super) fn around(mut positions: impl Iterator<Item = f64>) -> Self {
        let mut low = positions.next().unwrap_or(0.0);
        let mut high = low;
        for position in positions {
            low = low.min(position);
            high = high.max(position);
        }
        // Far from 0, ticks that are close together would need labels too long to fit.
        let least_for_labels = low.abs().max(high.abs()) * 1e-5;
        let least_spacing = ((high - low) / MOST_INTERVALS).max(least_for_labels).max(1.0);
        // Round that up to 1, 2, 5 or 10 times a power of ten.
        let power = 10f64.powf(least_spacing.log10().floor());
        let factor = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least_spacing);
        let spacing = power * factor.unwrap_or(10.0);

        let first_index = (low / spacing).floor();
        let last_index = (high / spacing).ceil();
        Self { first: first_index * spacing, spacing, intervals: ((last_index - first_index) as u32).max(1) }
    }

    /// How far along the axis `position` is, from 0 to 1.
    pub(super) fn fraction(self, position: f64) -> f64 {
        (position - self.first) / (self.spacing * f64::from(self.intervals))
    }

    pub(super) fn positions(self) -> impl Iterator<Item = f64> {
        (0..=self.intervals).map(move |index| self.first + self.spacing * f64::from(index))
    }
}
