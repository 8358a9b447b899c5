//! Calls to the peers' public interfaces, on one thread, with the best settings that we found.

use std::collections::HashMap;
use std::str::FromStr;

use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use igs::dbs::{NimbersProvider, NimbersStorer};
use igs::games::cram::SmallerComponentsFirst;
use igs::games::{ChompSkyline, Cram};
use igs::solver::*;
use ogs::{NaiveSolver, RCSolver, Solver as _};
use rustc_hash::FxHashMap;

/// Does one job, such as `cram 5 8` (rows, then columns), and gives the answer as `zug` spells it.
pub fn solve(job: &[&str]) -> Result<String, String> {
    Ok(match *job {
        ["chomp", rows, columns] => {
            let game = ChompSkyline::new(parse(columns)?, parse(rows)?);
            Solver::new(&game, FxTable::default(), (), (), ()).nimber_of_initial_def().to_string()
        }
        ["cram", rows, columns] => {
            let game = Cram::new(parse(columns)?, parse(rows)?);
            let mut solver = Solver::new(&game, HashMap::new(), (), SmallerComponentsFirst, ());
            solver.nimber_of_initial_br_aspset().to_string()
        }
        ["octal-rare-common", code, heap] => nimber(RCSolver::<true>::new(parse(code)?), heap)?,
        ["octal-naive", code, heap] => nimber(NaiveSolver::<()>::new(parse(code)?), heap)?,
        ["domineering", rows, columns] => {
            let grid = SmallBitGrid::empty(parse(columns)?, parse(rows)?);
            let game: Domineering = Domineering::new(grid.map_err(|error| error.to_string())?);
            game.canonical_form(&ParallelTranspositionTable::new()).to_string()
        }
        _ => return Err(format!("no peer does `{}`", job.join(" "))),
    })
}

fn parse<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("cannot read `{word}`"))
}

fn nimber(mut nimbers: impl Iterator<Item = u16>, heap: &str) -> Result<String, String> {
    Ok(nimbers.nth(parse(heap)?).ok_or("the sequence ended")?.to_string())
}

/// `igs` takes a `HashMap` only with the default hasher, which is slower on Chomp.
#[derive(Default)]
struct FxTable(FxHashMap<u64, u8>);

impl NimbersProvider<u64> for FxTable {
    fn get_nimber(&self, position: &u64) -> Option<u8> {
        self.0.get(position).copied()
    }
}

impl NimbersStorer<u64> for FxTable {
    fn store_nimber(&mut self, position: u64, nimber: u8) {
        self.0.insert(position, nimber);
    }
}
