//! Writing RLE: two states from strips of 16 cells, and more cell by cell.

use crate::format::letters;
use crate::format::sink::{HASH_TAGS, Sink};
use crate::format::text::decimal_length;
use crate::limits::Budget;
use crate::quadtree::{Leaf, Strips};
use crate::{Cell, Pattern, Rect, Result};

const LINE_LENGTH: usize = 70;

/// An estimate of the length, at the cost of the tree: about three bytes for each live run with
/// the gap after it, and a long gap for each row.
pub(in crate::format) fn length(pattern: &Pattern, bounds: Rect, budget: &Budget) -> Result<u128> {
    // A run starts at each live cell whose left neighbour is dead.
    let runs_in = |leaf: &Leaf| leaf.iter().map(|row| (row & !(row << 1)).count_ones()).sum();
    let mut runs = 0;
    for plane in pattern.tree().planes() {
        runs = plane.sum(runs_in, budget)?.max(runs);
    }
    let rows = runs.min(bounds.height.into());
    Ok(runs.saturating_mul(3).saturating_add(rows * decimal_length(bounds.width.into())))
}

pub(in crate::format) fn write(
    pattern: &Pattern,
    bounds: Rect,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<()> {
    write!(sink, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    match pattern.generation() {
        0 => writeln!(sink)?,
        generation => writeln!(sink, " Gen={generation}")?,
    }
    sink.labels(pattern, HASH_TAGS)?;
    writeln!(sink, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, pattern.rule())?;

    let mut items = Items { sink, column: 0 };
    if pattern.rule().state_count() > 2 {
        write_states(pattern, bounds, &mut items)?;
    } else {
        write_live_cells(pattern, bounds, budget, &mut items)?;
    }
    items.put(1, b'!');
    sink.put("\n")?;
    sink.put(pattern.rule().given_file_text().unwrap_or_default())
}

fn write_states(pattern: &Pattern, bounds: Rect, items: &mut Items<'_, '_>) -> Result<()> {
    let mut cursor = bounds.top_left();
    let mut states = pattern.states().peekable();
    while let Some((start, state)) = states.next() {
        if start.y != cursor.y {
            items.put(start.y.abs_diff(cursor.y), b'$');
            cursor.x = bounds.x;
        }
        items.put(start.x.abs_diff(cursor.x), b'.');
        cursor = Cell::new(start.x + 1, start.y);
        while states.next_if_eq(&(cursor, state)).is_some() {
            cursor.x += 1;
            items.sink.spill()?;
        }
        items.put_state(cursor.x.abs_diff(start.x), state);
        items.sink.spill()?;
    }
    Ok(())
}

fn write_live_cells(
    pattern: &Pattern,
    bounds: Rect,
    budget: &Budget,
    items: &mut Items<'_, '_>,
) -> Result<()> {
    let mut cursor = bounds.top_left();
    // The length of the live run that ends just before the cursor. The next strip may continue it.
    let mut live = 0;
    Strips::visit(pattern.tree(), budget, |start, bits| {
        if start != cursor {
            items.put(std::mem::take(&mut live), b'o');
            if start.y != cursor.y {
                items.put(start.y.abs_diff(cursor.y), b'$');
                cursor.x = bounds.x;
            }
            items.put(start.x.abs_diff(cursor.x), b'b');
        }
        cursor = Cell::new(start.x + i64::from(bits.ilog2()) + 1, start.y);
        let mut bits = u32::from(bits);
        loop {
            live += u64::from(bits.trailing_ones());
            bits >>= bits.trailing_ones();
            if bits == 0 {
                break;
            }
            items.put(std::mem::take(&mut live), b'o');
            items.put(bits.trailing_zeros().into(), b'b');
            bits >>= bits.trailing_zeros();
        }
        items.sink.spill()
    })?;
    items.put(live, b'o');
    Ok(())
}

/// Lays items out in lines.
struct Items<'a, 'b> {
    sink: &'a mut Sink<'b>,
    column: usize,
}

impl Items<'_, '_> {
    /// Adds `count` times `symbol`, which may be not at all.
    #[inline(always)]
    fn put(&mut self, count: u64, symbol: u8) {
        if count >= 10 {
            return self.put_long(count, symbol);
        }
        // The item has no, one or two bytes, in an order that the processor could not predict. To avoid
        // a branch, two bytes are always written, and those that are too many are taken back.
        let length = count.min(2) as usize;
        let first = std::hint::select_unpredictable(count == 1, symbol, b'0' + count as u8);
        self.make_room(length);
        let end = self.sink.text.len() + length;
        self.sink.text.extend_from_slice(&[first, symbol]);
        self.sink.text.truncate(end);
    }

    #[inline(never)]
    fn put_long(&mut self, count: u64, symbol: u8) {
        let digits = count.ilog10() as usize + 1;
        self.make_room(digits + 1);
        let text = &mut self.sink.text;
        text.resize(text.len() + digits + 1, symbol);
        let mut rest = count;
        for digit in text.iter_mut().rev().skip(1).take(digits) {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }

    fn put_state(&mut self, count: u64, state: u8) {
        match letters::spell(state) {
            (None, letter) => self.put(count, letter),
            (Some(prefix), letter) => {
                let digits = if count == 1 { String::new() } else { count.to_string() };
                self.make_room(digits.len() + 2);
                self.sink.text.extend(digits.bytes().chain([prefix, letter]));
            }
        }
    }

    /// Starts a new line unless an item of `length` fits this one.
    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        if self.column + length > LINE_LENGTH {
            self.sink.text.push(b'\n');
            self.column = 0;
        }
        self.column += length;
    }
}
