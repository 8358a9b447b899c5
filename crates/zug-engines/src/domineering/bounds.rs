//! Bounds.

use zug_core::Player;

use super::board::Direction;
use super::race::{Pace, Race};
use crate::bitboard::Word;

/// What counting shows of a board, for one player.
pub(super) enum Outlook {
    Wins,
    Loses,
    /// Search must decide. The higher the promise, the likelier a win.
    Open {
        promise: i32,
    },
}

/// The outlook of `player`, who places dominoes in direction `own`.
/// It is never open if the player who is due has no move.
#[inline(always)]
pub(super) fn judge<W: Word>(
    cells: W,
    own: Direction<W>,
    other: Direction<W>,
    race: &Race<W>,
    player: Player,
    misere: bool,
) -> Outlook {
    let (pace, their_pace) = (race.pace(player), race.pace(player.other()));
    let (mine, theirs) = if misere {
        (burden(cells, other, own, their_pace), burden(cells, own, other, pace))
    } else {
        (plan(cells, own, other, pace), plan(cells, other, own, their_pace))
    };
    if mine.decisive {
        Outlook::Wins
    } else if theirs.decisive {
        Outlook::Loses
    } else {
        Outlook::Open { promise: mine.strength - theirs.strength }
    }
}

struct Count {
    decisive: bool,
    strength: i32,
}

#[inline(always)]
fn burden<W: Word>(cells: W, own: Direction<W>, other: Direction<W>, pace: &Pace<W>) -> Count {
    let (moves, threats) = (own.moves(cells), other.moves(cells));
    let safe = moves & !own.touching(other.cover(threats));
    let least = (safe & !(safe << own.step)).count().max(u32::from(moves.any() && !threats.any()));
    let most = other.packing(threats).count();
    Count {
        decisive: pace.outlasts(least, most),
        strength: (4 * least + 2 * own.packing(moves).count() + moves.count()) as i32,
    }
}

#[inline(always)]
fn plan<W: Word>(cells: W, own: Direction<W>, other: Direction<W>, pace: &Pace<W>) -> Count {
    let (moves, threats) = (own.moves(cells), other.moves(cells));
    let exposed = other.cover(threats);
    let safe = own.packing(moves & !own.touching(exposed));
    let moves = moves & !own.touching(own.cover(safe));

    let squares = moves & moves >> other.step & threats;
    let near = own.packing(squares & !own.touching(threats << other.step));
    let near_inner = near << other.step;
    let near_cells = own.cover(near | near_inner);
    let barred = threats >> other.step
        | near_cells
        | (near_cells & threats) << other.step
        | near_cells >> other.step;
    let far = own.packing(squares & !own.touching(barred));
    let (inner, outer) = (near_inner | far, near | far << other.step);
    let sheltered = own.cover(inner | outer);

    let moves = moves & !own.touching(sheltered);
    let rest = threats & !other.touching(sheltered);
    let packed = other.packing(rest);
    let slots = own.packing(moves);
    let in_slots = own.cover(slots);
    let back = packed & !((rest | in_slots) >> other.step);
    let tolls = back | (packed ^ back) << other.step;

    let share = |pool: W, removed: u32| {
        let covered = own.cover(pool);
        let links = threats & covered & covered >> other.step;
        let crowded = pool & own.touching(other.cover(links));
        let items = pool.count() - removed;
        pace.share(items, (crowded.count() / 2).min(items))
    };
    let shelters = pace.share(inner.count(), 0);
    let sure = safe.count() + shelters + share(slots | inner | outer, shelters);
    let (single, double) = (slots & own.touching(tolls), slots & tolls & tolls >> own.step);
    let most =
        packed.count() + 2 * inner.count() - share(single | inner, 0) - share(double | inner, 0);
    let f = [
        sure,
        most,
        safe.count(),
        inner.count(),
        slots.count(),
        single.count(),
        double.count(),
        packed.count(),
        threats.count(),
        exposed.count(),
    ];
    let w = [4, -4, 8, 12, 4, 0, 0, -4, -1, 0];
    Count {
        decisive: pace.outlasts(sure, most),
        strength: f.iter().zip(w).map(|(&f, w)| f as i32 * w).sum(),
    }
}
