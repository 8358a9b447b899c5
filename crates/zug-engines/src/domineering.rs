//! Domineering under any schedule and ending.
//!
//! A player who is stuck stays stuck, so a game is a race: it is decided as soon as the mover has
//! no move, and until then each move advances the schedule by one. Most positions are settled
//! without search, by counting the moves that each side can be sure of (see [`bounds`]). The same
//! counts order the moves of the rest.
//!
//! Boards are stood upright to be keyed. That may transpose them, which exchanges the players'
//! directions, so the key says whether it did.

mod board;
mod bounds;
mod race;

use smallvec::SmallVec;
use zug_core::{Budget, Contest, Exhausted, Phase, Player, Verdict};
use zug_games::dominoes::Dominoes;

use self::board::Board;
use self::race::Race;
use crate::bitboard::{Outline, Word};
use crate::method::{Attempt, Method, Reason};
use crate::prover::{self, Expansion, Tree, Work};
use crate::table::{GrowingTable, Key};

/// Solves Domineering boards whose playable cells fit a box of 128.
pub struct Domineering {
    contest: Contest,
    table: GrowingTable,
}

impl Domineering {
    /// The engine for `contest`, if its rules are those of Domineering.
    pub fn new(contest: &Contest) -> Option<Domineering> {
        (contest.rules.downcast() == Some(&Dominoes::Domineering))
            .then(|| Domineering { contest: contest.clone(), table: GrowingTable::default() })
    }

    fn solve<W: Word>(
        &self,
        outline: &Outline,
        phase: Phase,
        budget: &Budget,
    ) -> Result<Verdict, Exhausted> {
        let (layout, cells) = outline.lay_out::<W>(outline.width);
        let claims = Claims {
            board: Board::new(layout),
            races: Race::along(&self.contest, phase, cells.count() / 2),
            upright: if outline.transposed { Player::Two } else { Player::One },
            misere: self.contest.ending.is_misere(),
            arch: pulp::Arch::new(),
        };
        let root = claims.node(cells, 0);
        Ok(Verdict::decided(Player::One, prover::prove(&claims, &root, &self.table, budget)?))
    }
}

impl Method for Domineering {
    fn reason(&self) -> Reason {
        Reason {
            name: "domineering-search",
            why: "an exhaustive search, cut short where counting moves shows who runs out first",
        }
    }

    fn verdict(&self, position: &[u64], phase: Phase, budget: &Budget) -> Attempt<Verdict> {
        let Some(outline) = Outline::of(position) else { return Ok(None) };
        if outline.bits(outline.width) <= u64::BITS {
            self.solve::<u64>(&outline, phase, budget).map(Some)
        } else {
            self.solve::<u128>(&outline, phase, budget).map(Some)
        }
    }
}

/// A board in standard form, `depth` moves from the root.
#[derive(Clone)]
struct Node<W: Word> {
    cells: W::Limbs,
    depth: u32,
}

/// The claims "player 1 wins from here". Every node is one whose mover has a move.
struct Claims<W> {
    board: Board<W>,
    /// The schedule as seen from each depth.
    races: Vec<Race<W>>,
    /// The player whose dominoes stand upright on `board`.
    upright: Player,
    misere: bool,
    arch: pulp::Arch,
}

impl<W: Word> Claims<W> {
    #[inline(always)]
    fn node(&self, cells: W, depth: u32) -> Node<W> {
        Node { cells: self.board.standard(cells).limbs(), depth }
    }

    /// Whether the mover, whose dominoes are upright if `UPRIGHT`, has a move that wins at once.
    /// If not, pushes the children that are still open.
    #[inline(always)]
    fn options<const UPRIGHT: bool>(&self, node: &Node<W>, work: &mut Work<Node<W>>) -> bool {
        let (own, other) = self.board.directions::<UPRIGHT>();
        let (cells, depth) = (W::from_limbs(node.cells), node.depth + 1);
        let (mover, race) = (self.races[node.depth as usize].mover, &self.races[depth as usize]);
        let mut open: SmallVec<[(i32, W); 64]> = SmallVec::new();
        for domino in own.moves(cells).singles() {
            let after = cells ^ own.cover(domino);
            match bounds::judge(after, own, other, race, mover, self.misere) {
                bounds::Outlook::Wins => return true,
                bounds::Outlook::Loses => {}
                bounds::Outlook::Open { promise } => open.push((promise, after)),
            }
        }
        open.sort_unstable_by_key(|&(promise, _)| -promise);
        let first = work.children.len();
        for &(_, after) in &open {
            let child = self.node(after, depth);
            work.table.prefetch(&self.key(&child));
            work.children.push(child);
        }
        let mut kept = first;
        for at in first..work.children.len() {
            match work.table.get(&self.key(&work.children[at])) {
                Some(truth) if (truth != 0) == (mover == Player::One) => return true,
                Some(_) => {}
                None => {
                    work.children.swap(kept, at);
                    kept += 1;
                }
            }
        }
        work.children.truncate(kept);
        false
    }
}

impl<W: Word> Tree for Claims<W> {
    type Node = Node<W>;

    #[inline(always)]
    fn key<'a>(&self, node: &'a Node<W>) -> Key<'a> {
        let phase = u64::from(self.races[node.depth as usize].phase.0);
        let layout = u64::from(self.board.width()) << 1 | self.upright.index() as u64;
        Key::new(phase << 8 | layout, node.cells.as_ref())
    }

    fn expand(
        &self,
        node: &Node<W>,
        _resume: u64,
        work: &mut Work<Node<W>>,
    ) -> Result<Expansion, Exhausted> {
        let mover = self.races[node.depth as usize].mover;
        let wins = self.arch.dispatch(
            #[inline(always)]
            || {
                if mover == self.upright {
                    self.options::<true>(node, work)
                } else {
                    self.options::<false>(node, work)
                }
            },
        );
        let wanted = mover == Player::One;
        Ok(if wins { Expansion::Known(wanted) } else { Expansion::Choice { wanted, resume: None } })
    }
}
