//! Sets of cells in one machine word, row by row, for the two domino games.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use smallvec::SmallVec;
use zug_games::dominoes::Grid;

/// An unsigned integer used as a set of cells.
pub(crate) trait Word:
    Copy
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const EMPTY: Self;
    const ONE: Self;
    /// Bits 0, 2, 4 and so on.
    const EVEN: Self;
    /// The word in pieces of 64 bits, as a table key needs it.
    type Limbs: AsRef<[u64]> + Copy + Eq + Send + Sync;

    fn limbs(self) -> Self::Limbs;
    fn from_limbs(limbs: Self::Limbs) -> Self;
    fn count(self) -> u32;
    /// The place of the lowest bit.
    fn first(self) -> u32;
    /// The number of bits up to and including the highest.
    fn span(self) -> u32;
    fn reversed(self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.plus(!Self::EMPTY)
    }

    /// The bits below `place`, which is less than `BITS`.
    #[inline(always)]
    fn below(self, place: u32) -> Self {
        self & !(!Self::EMPTY << place)
    }

    /// Each bit as a word of its own, lowest first.
    #[inline(always)]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let all = self;
            self = all.without_first();
            all.any().then_some(all ^ self)
        })
    }
}

macro_rules! word {
    ($word:ty, $limbs:literal) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const EMPTY: Self = 0;
            const ONE: Self = 1;
            const EVEN: Self = <$word>::MAX / 3;
            type Limbs = [u64; $limbs];

            #[inline(always)]
            fn limbs(self) -> Self::Limbs {
                std::array::from_fn(|limb| (self >> (64 * limb)) as u64)
            }
            #[inline(always)]
            fn from_limbs(limbs: Self::Limbs) -> Self {
                (0..$limbs).fold(0, |word, limb| word | Self::from(limbs[limb]) << (64 * limb))
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn span(self) -> u32 {
                Self::BITS - self.leading_zeros()
            }
            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    };
}

word!(u64, 1);
word!(u128, 2);

/// The most cells that a word holds.
const MAX_CELLS: usize = 128;

/// The cells that a domino can still cover, cut to their bounding box and stood upright.
/// Outlines with fewer cells come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outline {
    size: u32,
    /// Row by row, with no gap.
    cells: u128,
    /// At most the height.
    pub(crate) width: u32,
    height: u32,
    /// Whether rows and columns were exchanged.
    pub(crate) transposed: bool,
}

impl Outline {
    /// The outline of a [`Grid`], unless no word has room for its box.
    pub(crate) fn of(position: &[u64]) -> Option<Outline> {
        let grid = Grid::of(position);
        let live = |&(row, column): &(usize, usize)| {
            grid.is_free(row, column + 1)
                || grid.is_free(row + 1, column)
                || grid.is_free(row, column.wrapping_sub(1))
                || grid.is_free(row.wrapping_sub(1), column)
        };
        let live = grid.free_cells().filter(live).take(MAX_CELLS + 1);
        let cells: SmallVec<[_; MAX_CELLS + 1]> =
            live.map(|(row, column)| (row as u32, column as u32)).collect();
        let extent = |side: fn(&(u32, u32)) -> u32| {
            let least = cells.iter().map(side).min().unwrap_or(0);
            (least, cells.iter().map(side).max().unwrap_or(0) - least + 1)
        };
        let ((top, rows), (left, columns)) = (extent(|cell| cell.0), extent(|cell| cell.1));
        let (width, height, transposed) = (rows.min(columns), rows.max(columns), columns > rows);
        if u64::from(width) * u64::from(height) > MAX_CELLS as u64 {
            return None;
        }
        let cells = cells.iter().fold(0u128, |all, &(row, column)| {
            let (row, column) = (row - top, column - left);
            all | 1 << if transposed { column * width + row } else { row * width + column }
        });
        Some(Outline { size: cells.count(), cells, width, height, transposed })
    }

    /// The bits needed when each row starts `stride` after the last.
    pub(crate) fn bits(&self, stride: u32) -> u32 {
        (self.height - 1) * stride + self.width
    }

    /// The layout with this stride, and the cells in it. `W` must have [`Outline::bits`].
    pub(crate) fn lay_out<W: Word>(&self, stride: u32) -> (Layout<W>, W) {
        let bit = |row: u32, column: u32| W::ONE << (row * stride + column);
        let first_column = (0..self.height).fold(W::EMPTY, |all, row| all | bit(row, 0));
        let places = self.cells.singles().map(Word::first);
        let cells = places.fold(W::EMPTY, |all, at| all | bit(at / self.width, at % self.width));
        (Layout { width: self.width, stride, bits: self.bits(stride), first_column }, cells)
    }
}

/// Where a board's cells lie in a word: cell `(row, column)` is bit `row * stride + column`.
#[derive(Clone, Copy)]
pub(crate) struct Layout<W> {
    pub(crate) width: u32,
    pub(crate) stride: u32,
    /// One more than the place of the last cell.
    pub(crate) bits: u32,
    pub(crate) first_column: W,
}

impl<W: Word> Layout<W> {
    /// `cells` with left and right exchanged.
    #[inline(always)]
    pub(crate) fn mirrored(&self, mut cells: W) -> W {
        for column in 0..self.width / 2 {
            let distance = self.width - 1 - 2 * column;
            let differing = (cells ^ cells >> distance) & self.first_column << column;
            cells = cells ^ differing ^ differing << distance;
        }
        cells
    }
}
