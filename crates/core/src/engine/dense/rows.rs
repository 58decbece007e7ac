//! How a row of the world lies in words, so that stepping it needs no shifts.
//!
//! A row of `n` words has cell `x` in bit `x / n` of word `x % n`. The cells beside any cell are
//! then the same bit of the words before and after. One more word at each end carries that on.

#[derive(Clone, Copy)]
pub struct RowShape {
    pub width: usize,
    /// A multiple of 8, without the two at the ends.
    pub words: usize,
    pub wraps: bool,
}

impl RowShape {
    pub fn new(width: usize, wraps: bool) -> Self {
        Self { width, words: width.div_ceil(64).next_multiple_of(8), wraps }
    }

    pub fn words_with_ends(self) -> usize {
        self.words + 2
    }

    /// The length of a plain row, which has eight cells to a byte from the left.
    pub fn bytes(self) -> usize {
        8 * self.words
    }

    /// The word, counting the one at the western end, and the bit that hold the last cell.
    pub fn last_cell(self) -> (usize, u32) {
        ((self.width - 1) % self.words + 1, ((self.width - 1) / self.words) as u32)
    }

    /// Words `8 * group` to `8 * group + 7` of a plain row.
    #[inline]
    pub fn spread(self, plain: &[u8], group: usize) -> [u64; 8] {
        let step = self.words / 8;
        let bytes = |part: usize| std::array::from_fn(|at| plain[(8 * part + at) * step + group]);
        transposed_bytes(std::array::from_fn(|part| {
            transposed_bits(u64::from_le_bytes(bytes(part)))
        }))
    }

    /// The reverse of `spread`.
    #[inline]
    pub fn gather(self, words: [u64; 8], group: usize, plain: &mut [u8]) {
        let step = self.words / 8;
        for (part, word) in transposed_bytes(words).into_iter().enumerate() {
            for (at, byte) in transposed_bits(word).to_le_bytes().into_iter().enumerate() {
                plain[(8 * part + at) * step + group] = byte;
            }
        }
    }
}

/// Transposes the square that has a row of bits in each byte.
#[inline]
fn transposed_bits(mut square: u64) -> u64 {
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let swapped = (square ^ square >> shift) & mask;
        square ^= swapped ^ swapped << shift;
    }
    square
}

/// Transposes the square that has a row of bytes in each word.
#[inline]
fn transposed_bytes(mut square: [u64; 8]) -> [u64; 8] {
    for (apart, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0xffff_0000_ffff), (4, 0xffff_ffff)] {
        for upper in (0..8).filter(|row| row & apart == 0) {
            let swapped = (square[upper] >> (8 * apart) ^ square[upper + apart]) & mask;
            square[upper] ^= swapped << (8 * apart);
            square[upper + apart] ^= swapped;
        }
    }
    square
}
