//! The population and bounds along a run.

use std::io::{BufWriter, Write};

use crate::chart::{Axis, Chart, Line};
use crate::limits::Claim;
use crate::{Control, Error, ErrorKind, Pattern, Progress, Rect, Result, Universe};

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
#[derive(Debug)]
pub struct Series {
    interval: u64,
    /// Holds the size of its own memory budget.
    limits: Control<'static>,
    samples: Vec<Sample>,
    /// The samples' claim on the budget of the latest recording.
    claim: Option<Claim>,
}

/// The copy counts against no budget until it records.
impl Clone for Series {
    fn clone(&self) -> Self {
        Self {
            samples: self.samples.clone(),
            claim: None,
            limits: self.limits.clone(),
            interval: self.interval,
        }
    }
}

impl Series {
    /// An empty series that takes a sample every `interval` generations.
    pub fn every(interval: u64) -> Self {
        Self { interval, limits: Control::new(), samples: Vec::new(), claim: None }
    }

    /// The memory budget of the samples, in bytes. The default is that of a
    /// [universe](crate::UniverseBuilder::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { limits: self.limits.max_memory_each(bytes), ..self }
    }

    /// Advances `universe` by `generations`, and adds samples: at the start, after each interval, and
    /// at the generation where it stops, even on an error. A sample equal to the last is not repeated.
    ///
    /// # Errors
    ///
    /// As [`Universe::advance`]; and, before anything is run, if the interval is 0 or the samples
    /// would not fit the memory budget or the machine.
    pub fn record(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.record_with(universe, generations, Control::new())
    }

    /// As [`record`](Self::record), with a time limit, cancellation or progress reports for the
    /// entire recording. If `control` has a [memory budget](Control::max_memory), the samples count
    /// against that one until the series is dropped.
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
            let message = "the interval of a series is at least 1 generation";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let intervals = generations.div_ceil(self.interval);
        self.reserve(u128::from(intervals) + 1, &control)?;
        self.sample(universe);
        for index in 0..intervals {
            let done = index * self.interval;
            let length = self.interval.min(generations - done);
            let overall = |part: Progress| Progress { done: done + part.done, total: generations, ..part };
            let result = universe.advance_with(length, control.for_part(overall));
            self.sample(universe);
            if result.is_err() {
                // Whoever saves the stopped run may need the room of the samples that never came.
                self.release_spare_room();
                return result;
            }
        }
        Ok(())
    }

    /// Claims and allocates the memory for `more` samples.
    fn reserve(&mut self, more: u128, control: &Control<'_>) -> Result<()> {
        // The samples so far move to this recording's budget, which may be another than the last one's.
        let mut claim = Claim::new(&control.clone().or_memory_of(&self.limits).budget());
        claim.insist(size_of_val(self.samples()) as u64);
        let claim = self.claim.insert(claim);

        let count = self.samples.len() as u128 + more;
        let what = format!("a series of {count} samples");
        claim.resize(count * size_of::<Sample>() as u128, &what)?;
        // A budget can be larger than the machine.
        if !usize::try_from(more).is_ok_and(|more| self.samples.try_reserve(more).is_ok()) {
            self.release_spare_room();
            let message = format!("{what} needs more memory than the system gives");
            return Err(Error::new(ErrorKind::MemoryLimit, message));
        }
        Ok(())
    }

    fn release_spare_room(&mut self) {
        self.samples.shrink_to_fit();
        if let Some(claim) = &mut self.claim {
            claim.insist(size_of_val(self.samples.as_slice()) as u64);
        }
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

    /// Writes an SVG plot of the population, width and height against the generation. It is written
    /// straight from the samples, and takes no memory that grows with their number.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, title: &str, out: impl Write) -> Result<()> {
        let line = |label: &str, value: fn(&Sample) -> f64| Line {
            label: label.into(),
            points: self.samples.iter().map(move |sample| (sample.generation as f64, value(sample))),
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
