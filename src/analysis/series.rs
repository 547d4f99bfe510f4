//! The population and bounds along a run.

use std::io::{BufWriter, Write};

use crate::chart::{Axis, Chart, Line};
use crate::limits::Budget;
use crate::{Control, Error, ErrorKind, Pattern, Progress, Rect, Result, Universe};

/// What a sample costs at the worst moment: itself, and its points while a plot is drawn.
const BYTES_PER_SAMPLE: u128 = 160;

/// The size of one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sample {
    /// Which generation this is.
    pub generation: u64,
    /// The number of live cells.
    pub population: u128,
    /// The least rectangle that holds them, or `None` if there are none.
    pub bounds: Option<Rect>,
}

impl Sample {
    pub(super) fn of(pattern: &Pattern) -> Self {
        Self { generation: pattern.generation(), population: pattern.population(), bounds: pattern.bounds() }
    }
}

/// The population and bounds of a universe, every so many generations.
///
/// ```
/// use sparselife::analysis::Series;
/// use sparselife::{Universe, catalog};
///
/// let mut universe = Universe::new(&catalog::get("glider")?);
/// let mut series = Series::every(4);
/// series.record(&mut universe, 8)?;
/// let mut csv = Vec::new();
/// series.write_csv(&mut csv)?;
/// assert_eq!(csv, b"generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    interval: u64,
    budget: Budget,
    samples: Vec<Sample>,
}

impl Series {
    /// An empty series that takes a sample every `interval` generations.
    pub fn every(interval: u64) -> Self {
        Self { interval, budget: Budget::default(), samples: Vec::new() }
    }

    /// The memory budget of the samples, in bytes. The default is that of a
    /// [universe](crate::UniverseBuilder::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { budget: Budget::new(bytes), ..self }
    }

    /// Advances `universe` by `generations`, and adds samples: at the start, after each interval, and
    /// at the generation where it stops, even on an error. A sample equal to the last is not repeated.
    ///
    /// # Errors
    ///
    /// As [`Universe::advance`]; and, before anything is run, if the interval is 0 or the samples
    /// would not fit the memory budget.
    pub fn record(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.record_with(universe, generations, Control::new())
    }

    /// As [`record`](Self::record), with a time limit, cancellation or progress reports for the whole.
    ///
    /// # Errors
    ///
    /// As [`record`](Self::record), and if `control` stops the run.
    pub fn record_with(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        control: Control<'_>,
    ) -> Result<()> {
        if self.interval == 0 {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "the interval of a series is at least 1 generation",
            ));
        }
        let count = u128::from(generations.div_ceil(self.interval)) + 1 + self.samples.len() as u128;
        self.budget.check(count * BYTES_PER_SAMPLE, &format!("a series of {count} samples"))?;
        self.samples.reserve(count as usize - self.samples.len());
        self.sample(universe);
        for index in 0..generations.div_ceil(self.interval) {
            let done = index * self.interval;
            let overall = |part: Progress| Progress { done: done + part.done, total: generations, ..part };
            let advanced =
                universe.advance_with(self.interval.min(generations - done), control.for_part(overall));
            self.sample(universe);
            advanced?;
        }
        Ok(())
    }

    fn sample(&mut self, universe: &Universe) {
        let sample = Sample {
            generation: universe.generation(),
            population: universe.population(),
            bounds: universe.bounds(),
        };
        if self.samples.last() != Some(&sample) {
            self.samples.push(sample);
        }
    }

    /// The samples so far, in order.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Writes the header `generation,population,x,y,width,height` and a line for each sample. Where
    /// there are no cells, the last four fields are empty.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_csv(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "generation,population,x,y,width,height")?;
        for &Sample { generation, population, bounds } in &self.samples {
            match bounds {
                Some(Rect { x, y, width, height }) => {
                    writeln!(out, "{generation},{population},{x},{y},{width},{height}")?
                }
                None => writeln!(out, "{generation},{population},,,,")?,
            }
        }
        Ok(out.flush()?)
    }

    /// Writes an SVG plot of the population, width and height against the generation.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, title: &str, out: impl Write) -> Result<()> {
        let line = |label: &str, value: fn(&Sample) -> f64| Line {
            label: label.into(),
            points: self.samples.iter().map(|sample| (sample.generation as f64, value(sample))).collect(),
        };
        let lines = vec![
            line("population", |sample| sample.population as f64),
            line("width", |sample| sample.bounds.unwrap_or_default().width as f64),
            line("height", |sample| sample.bounds.unwrap_or_default().height as f64),
        ];
        let mut out = BufWriter::new(out);
        write!(out, "{}", Chart { title, x: Axis::Linear("generation"), y: Axis::Linear("cells"), lines })?;
        Ok(out.flush()?)
    }
}
