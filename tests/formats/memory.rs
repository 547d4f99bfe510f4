//! What reading and writing really allocate, against what their budget allows.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io;

use sparselife::format::{Format, Reader, Writer};
use sparselife::{Control, ErrorKind, Pattern, Rect};

use crate::{WRITTEN, load, written};

/// The buffers for text, which no budget counts.
const BUFFERS: i64 = 200 << 10;

thread_local! {
    static IN_USE: Cell<i64> = const { Cell::new(0) };
    static PEAK: Cell<i64> = const { Cell::new(0) };
    /// An allocation that is larger than this is refused.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Counts the bytes of each thread. A block that grows is held twice while it is copied.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every block comes from the system's allocator and goes back to it, with the caller's layout.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            return std::ptr::null_mut();
        }
        IN_USE.set(IN_USE.get() + layout.size() as i64);
        PEAK.set(PEAK.get().max(IN_USE.get()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.set(IN_USE.get() - layout.size() as i64);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size > layout.size() {
            if size > LARGEST.get() {
                return std::ptr::null_mut();
            }
            PEAK.set(PEAK.get().max(IN_USE.get() + size as i64));
        }
        IN_USE.set(IN_USE.get() + size as i64 - layout.size() as i64);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.realloc(block, layout, size) }
    }
}

struct Measured<T> {
    value: T,
    /// The bytes that are still in use afterwards.
    kept: i64,
    peak: i64,
}

fn measure<T>(work: impl FnOnce() -> T) -> Measured<T> {
    let before = IN_USE.get();
    PEAK.set(before);
    let value = work();
    Measured { value, kept: IN_USE.get() - before, peak: PEAK.get() - before }
}

fn soup(width: u64, height: u64, density: f64) -> Pattern {
    Pattern::soup(Rect::new(0, 0, width, height), density, 5).unwrap()
}

#[test]
fn a_third_of_any_budget_can_be_saved_and_opened_again() {
    let dense = (720..1_700).step_by(97).map(|side| soup(side, side, 0.5));
    let others = [soup(2_000, 2_000, 0.02), soup(1 << 30, 1 << 30, 1e-15), soup(60_000, 8, 0.5)];
    for original in dense.chain(others) {
        let text = written(&original, Format::Macrocell).0;
        let budget = 3 * measure(|| load(&text)).kept;
        let control = Control::new().max_memory(budget as u64);
        let reader = Reader::new().control(control.clone());
        let writer = Writer::new().control(control);

        let mut saved = Vec::with_capacity(2 * text.len());
        let work = measure(|| {
            let pattern = reader.read(text.as_bytes()).unwrap().into_pattern();
            writer.clone().format(Format::Rle).write(&pattern, io::sink()).unwrap();
            writer.clone().format(Format::Macrocell).write(&pattern, &mut saved).unwrap();
            drop(pattern);
            reader.read(&saved[..]).unwrap().into_pattern()
        });
        assert!(work.peak <= budget + BUFFERS, "{} of {budget}", work.peak);
        assert_eq!(work.value, original);
    }
}

#[test]
fn a_soup_is_read_from_rle_in_three_times_its_size() {
    let original = measure(|| soup(1_500, 1_500, 0.5));
    let text = original.value.to_rle().unwrap();
    let budget = 3 * original.kept;
    let reading = measure(|| Reader::new().max_memory(budget as u64).read(text.as_bytes()).unwrap());
    assert!(reading.peak <= budget + BUFFERS);
    assert_eq!(reading.value.pattern(), &original.value);
}

#[test]
fn a_writer_needs_little_beside_the_pattern() {
    let original = measure(|| soup(2_000, 2_000, 0.5));
    let off_the_grid = original.value.shifted(3, 5).unwrap();
    for (pattern, budget) in [(&original.value, original.kept / 4), (&off_the_grid, original.kept)] {
        let writer = Writer::new().format(Format::Macrocell).max_memory(budget as u64);
        let mut text = Vec::with_capacity(8 << 20);
        assert!(measure(|| writer.write(pattern, &mut text).unwrap()).peak <= budget + BUFFERS);
        assert_eq!(load(text).pattern(), pattern);
    }
}

#[test]
fn a_small_pattern_is_written_when_the_budget_is_used_up() {
    for format in WRITTEN {
        let mut text = Vec::new();
        Writer::new().format(format).max_memory(0).write(&soup(99, 99, 0.5), &mut text).unwrap();
        assert_eq!(load(text).pattern(), &soup(99, 99, 0.5));
    }
}

#[test]
fn patterns_count_against_a_shared_budget_until_they_are_dropped() {
    let comments = format!("{}o!", "#C a line of forty bytes, more or less\n".repeat(4_000));
    for text in [soup(1_400, 1_400, 0.5).to_rle().unwrap(), comments] {
        let reader = Reader::new().control(Control::new().max_memory(2 << 20));
        let read_all =
            || std::iter::repeat_with(|| reader.read(text.as_bytes())).take(50).map_while(Result::ok);
        let held = measure(|| read_all().collect::<Vec<_>>());
        assert!(held.kept > 1 << 20 && held.peak <= (2 << 20) + BUFFERS, "{} {}", held.kept, held.peak);
        assert_eq!(reader.read(text.as_bytes()).unwrap_err().kind(), ErrorKind::MemoryLimit);
        drop(held);
        reader.read(text.as_bytes()).unwrap();
    }
}

#[test]
fn memory_that_the_system_refuses_is_an_error() {
    let pattern = soup(2_000, 2_000, 0.5);
    let long_comment = format!("#C {}\no!", "a".repeat(1 << 20));
    for text in [written(&pattern, Format::Rle).0, written(&pattern, Format::Macrocell).0, long_comment] {
        LARGEST.set(200_000);
        let outcome = Reader::new().max_memory(u64::MAX).read(text.as_bytes());
        LARGEST.set(usize::MAX);
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::MemoryLimit);
    }
}
