//! Sets of cells, kept as the bits of a slice of words.

/// The places of the set bits of `word`, lowest first.
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    let nonzero = |word: u64| Some(word).filter(|&word| word != 0);
    std::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
        .map(|word| word.trailing_zeros() as usize)
}

pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
}

pub(crate) fn contains(set: &[u64], cell: usize) -> bool {
    set[cell / 64] >> (cell % 64) & 1 == 1
}

pub(crate) fn flip(set: &mut [u64], cell: usize) {
    set[cell / 64] ^= 1 << (cell % 64);
}
