use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zug_core::InputError;
use zug_engines::nimbers::{self, Mex, Nimbers};

use crate::question::Turns;
use crate::report::shorten;
use crate::{Effort, Query, Report, Solver};

/// The value of a position under alternating play.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Valuation {
    /// The position.
    pub position: String,
    /// Whether the last mover loses.
    pub misere: bool,
    /// The nimber, if the game is impartial. Under misère play it is 1 with no moves.
    pub nimber: Option<u64>,
    /// Who wins: `N` the next player or `P` the previous.
    pub outcome: Option<char>,
    /// The work done.
    #[serde(flatten)]
    pub effort: Effort,
}

impl Solver {
    /// Finds the value of a position. The query's order must be the alternating one.
    pub fn value(&self, query: &Query) -> Result<Valuation, InputError> {
        let question = query.read(&self.registry)?;
        let (rules, position) = (&question.contest.rules, &question.position);
        if question.turns != Turns::Scheduled
            || !question.contest.schedule.alternates_from(question.phase)
        {
            return Err(InputError::new("values hold only when the players alternate")
                .help("use `zug solve` for other orders"));
        }
        if !(rules.nature().is_short() && rules.nature().impartial) {
            return Err(InputError::new(
                "only impartial games that end when moves run out have nimbers",
            )
            .help("`zug solve` says who wins"));
        }
        let misere = question.contest.ending.is_misere();
        let source: Arc<dyn Nimbers> = if misere {
            Arc::new(Mex::misere(Arc::clone(rules)))
        } else {
            nimbers::for_game(rules, &[position])
        };
        let budget = self.budget.renewed();
        let found = source.nimber(position, &budget);
        let nimber = found.clone().ok();
        Ok(Valuation {
            position: rules.write(position),
            misere,
            nimber,
            outcome: nimber.map(|nimber| if nimber == 0 { 'P' } else { 'N' }),
            effort: Effort::new(&budget, found.map(drop), question.notes),
        })
    }
}

impl Report for Valuation {
    fn effort(&self) -> &Effort {
        &self.effort
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", shorten(&self.position))?;
        if let Some(nimber) = self.nimber {
            let (kind, fate) = (
                if self.misere { "Misère nimber" } else { "Nimber" },
                if nimber == 0 { "loses" } else { "wins" },
            );
            writeln!(f, "{kind} {nimber}: under alternation, the player to move {fate}.")?;
        }
        self.effort.fmt(f)
    }
}
