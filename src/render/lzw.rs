//! The LZW compression of a GIF frame, for pixels that arrive a few at a time.
//!
//! The output is a sequence of *codes*, each of which stands for a string of pixels. At first there is
//! one code for each ink. The compressor follows the pixels for as long as they spell a string that has a
//! code. Then it writes that code, and gives a new one to the same string with the next pixel added.
//! A decoder can work out the same new codes, so they need not be sent.
//!
//! A code is written in as few bits as the highest code so far needs, lowest bit first. When all codes
//! of 12 bits are taken, [`CLEAR`] starts afresh.

use super::palette::Ink;

/// The bits that the number of an ink takes.
const INK_BITS: u32 = Ink::COUNT.next_power_of_two().ilog2();
/// After the codes of the inks come two with meanings of their own, and then those of longer strings.
const CLEAR: u16 = 1 << INK_BITS;
const END: u16 = CLEAR + 1;
const LAST_CODE: u16 = (1 << 12) - 1;
/// In the table, a string that has no code. Code 0 is a single ink, so no longer string has it.
const NO_CODE: u16 = 0;

pub(super) struct Compressor {
    /// For each code that is in use: the code of its string with each ink added.
    longer: Vec<[u16; Ink::COUNT]>,
    /// The code of the pixels that have come since the last code was written.
    pending: Option<u16>,
    bytes: Vec<u8>,
    /// The bits that do not fill a byte yet, and how many they are.
    bits: u32,
    bit_count: u32,
}

impl Compressor {
    pub(super) fn new() -> Self {
        // A frame's data opens with the width of an ink.
        let bytes = vec![INK_BITS as u8];
        let mut compressor = Self { longer: Vec::new(), pending: None, bytes, bits: 0, bit_count: 0 };
        compressor.forget_strings();
        compressor.write(CLEAR);
        compressor
    }

    pub(super) fn push(&mut self, pixels: &[u8]) {
        let mut pixels = pixels.iter().copied();
        let Some(mut code) = self.pending.or_else(|| pixels.next().map(u16::from)) else { return };
        for ink in pixels {
            let longer = self.longer[usize::from(code)][usize::from(ink)];
            if longer != NO_CODE {
                code = longer;
                continue;
            }
            self.write(code);
            self.add_string(code, ink);
            code = ink.into();
        }
        self.pending = Some(code);
    }

    /// The output since the last call.
    pub(super) fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    /// The rest of the output.
    pub(super) fn finish(mut self) -> Vec<u8> {
        if let Some(code) = self.pending {
            self.write(code);
            // The decoder expects a new string after every code, and that may widen the next one.
            self.add_string(code, 0);
        }
        self.write(END);
        if self.bit_count > 0 {
            self.bytes.push(self.bits as u8);
        }
        self.bytes
    }

    fn highest_code(&self) -> u16 {
        self.longer.len() as u16 - 1
    }

    /// Gives a code to the string of `code` followed by `ink`; or if none is left, starts afresh.
    fn add_string(&mut self, code: u16, ink: u8) {
        if self.highest_code() == LAST_CODE {
            self.write(CLEAR);
            self.forget_strings();
        } else {
            self.longer.push([NO_CODE; Ink::COUNT]);
            self.longer[usize::from(code)][usize::from(ink)] = self.highest_code();
        }
    }

    fn forget_strings(&mut self) {
        self.longer.clear();
        self.longer.resize(usize::from(END) + 1, [NO_CODE; Ink::COUNT]);
    }

    fn write(&mut self, code: u16) {
        self.bits |= u32::from(code) << self.bit_count;
        self.bit_count += self.highest_code().ilog2() + 1;
        while self.bit_count >= 8 {
            self.bytes.push(self.bits as u8);
            self.bits >>= 8;
            self.bit_count -= 8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random inks. The first is the highest, so that the `gif` crate too gives each five bits.
    fn noise(length: usize) -> Vec<u8> {
        let seeds = std::iter::successors(Some(u32::MAX), |seed| {
            Some(seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
        });
        seeds.map(|seed| (seed >> (32 - INK_BITS)) as u8).take(length).collect()
    }

    fn compressed(pixels: &[u8]) -> Vec<u8> {
        let mut compressor = Compressor::new();
        let mut data = Vec::new();
        for band in pixels.chunks(7) {
            compressor.push(band);
            data.extend(compressor.take_bytes());
        }
        data.extend(compressor.finish());
        data
    }

    #[test]
    fn short_frames_are_byte_for_byte_as_the_gif_crate_writes_them() {
        // These end on both sides of the first four widenings of the codes.
        for length in 1..700 {
            let pixels = noise(length);
            let mut frame = gif::Frame { buffer: pixels.as_slice().into(), ..gif::Frame::default() };
            frame.make_lzw_pre_encoded();
            assert_eq!(compressed(&pixels), *frame.buffer, "{length}");
        }
    }

    #[test]
    fn long_frames_decode_to_their_pixels() {
        // The longer ones use up the codes several times.
        let lengths = (700..5_000).step_by(11).chain([60_000]);
        for pixels in lengths.map(noise).chain([vec![3; 60_000]]) {
            let width = pixels.len() as u16;
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 3 * Ink::COUNT]).unwrap();
            let buffer = compressed(&pixels).into();
            let frame = gif::Frame { width, height: 1, buffer, ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let file = encoder.into_inner().unwrap();
            let mut decoder = gif::Decoder::new(file.as_slice()).unwrap();
            assert!(*decoder.read_next_frame().unwrap().unwrap().buffer == pixels);
        }
    }
}
