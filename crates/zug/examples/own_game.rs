//! Subtract a Square: take a square number of counters from one heap.
//!
//! Three methods give a new game every turn order and ending.

use zug::{Flow, Game, InputError, Nature, Player, Query, Rules, Solver, Visit};

struct SubtractASquare;

impl Rules for SubtractASquare {
    fn nature(&self) -> Nature {
        Nature::IMPARTIAL
    }

    fn options(&self, position: &[u64], _: Player, visit: &mut Visit) -> Flow {
        let heap = position[0];
        (1..=heap.isqrt()).try_for_each(|root| visit(root, &[heap - root * root]))
    }

    fn write(&self, position: &[u64]) -> String {
        format!("squares {}", position[0])
    }
}

fn main() -> Result<(), InputError> {
    let game = Game::new(SubtractASquare, [29]);
    for order in ["alternating", "compensation", "snake"] {
        println!("{}", Solver::new().solve(&Query::of(game.clone()).order(order))?);
    }
    Ok(())
}
