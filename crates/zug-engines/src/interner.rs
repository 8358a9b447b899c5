use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use zug_core::Exhausted;

/// Numbers distinct positions from 0, and keeps them end to end in one vector.
#[derive(Default)]
pub struct Interner {
    words: Vec<u64>,
    ends: Vec<usize>,
    index: HashTable<u32>,
}

fn slice<'a>(words: &'a [u64], ends: &[usize], id: u32) -> &'a [u64] {
    let id = id as usize;
    &words[if id == 0 { 0 } else { ends[id - 1] }..ends[id]]
}

impl Interner {
    /// The number of `position`, which is new if it equals the count before the call.
    pub fn intern(&mut self, position: &[u64]) -> Result<u32, Exhausted> {
        if let Some(id) = self.find(position) {
            return Ok(id);
        }
        let id = u32::try_from(self.ends.len())
            .map_err(|_| Exhausted::Reach("the game has over 2^32 positions".into()))?;
        self.words.extend_from_slice(position);
        self.ends.push(self.words.len());
        let rehash = |id: &u32| FxBuildHasher.hash_one(slice(&self.words, &self.ends, *id));
        self.index.insert_unique(FxBuildHasher.hash_one(position), id, rehash);
        Ok(id)
    }

    /// The number of `position`, if it has one.
    pub fn find(&self, position: &[u64]) -> Option<u32> {
        self.index.find(FxBuildHasher.hash_one(position), |&id| self.get(id) == position).copied()
    }

    /// The position with this number.
    pub fn get(&self, id: u32) -> &[u64] {
        slice(&self.words, &self.ends, id)
    }

    /// How many positions there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The memory in use, with room for the index to double.
    pub fn bytes(&self) -> usize {
        8 * (self.words.len() + self.ends.len()) + 18 * self.index.capacity()
    }
}
