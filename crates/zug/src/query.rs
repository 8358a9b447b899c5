use serde::{Deserialize, Serialize};
use zug_core::{Contest, Ending, Game, InputError, Phase, Player, Schedule, Status};
use zug_games::Registry;

/// A question as users put it: a position, a turn order and an ending.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Query {
    /// The position, such as `nim 3 5 7`.
    pub position: String,
    /// The turn order, such as `snake` or `122(12)`; by default, alternating.
    pub order: Option<String>,
    /// Player 2 here exchanges the players throughout the order.
    pub starts: Option<Player>,
    /// Moves to play first.
    pub after: Vec<String>,
    /// What happens when moves run out; by default, the game's own ending.
    pub ending: Option<Ending>,
    /// Makes the stuck player the winner.
    pub misere: bool,
    /// Asks for every winning move.
    pub all_moves: bool,
    #[serde(skip)]
    game: Option<Game>,
}

impl Query {
    /// Asks about a position in the notation of the command line.
    pub fn new(position: impl Into<String>) -> Query {
        Query { position: position.into(), ..Query::default() }
    }

    /// Asks about a game that need not be in the registry.
    pub fn of(game: Game) -> Query {
        Query { game: Some(game), ..Query::default() }
    }

    /// Sets the turn order.
    #[must_use]
    pub fn order(self, order: impl Into<String>) -> Query {
        Query { order: Some(order.into()), ..self }
    }

    /// Sets the ending.
    #[must_use]
    pub fn ending(self, ending: Ending) -> Query {
        Query { ending: Some(ending), ..self }
    }

    /// Plays one more move first.
    #[must_use]
    pub fn after(mut self, played: impl Into<String>) -> Query {
        self.after.push(played.into());
        self
    }

    /// Asks for every winning move.
    #[must_use]
    pub fn all_moves(self) -> Query {
        Query { all_moves: true, ..self }
    }

    pub(crate) fn before_moves(&self) -> Query {
        Query { after: Vec::new(), ..self.clone() }
    }

    pub(crate) fn given_game(&self) -> Option<Game> {
        self.game.clone()
    }

    pub(crate) fn ending_of(&self, game: &Game) -> Ending {
        let ending = self.ending.unwrap_or(game.rules.nature().ending);
        if self.misere { ending.misere() } else { ending }
    }

    pub(crate) fn notes(&self, game: &Game) -> Vec<String> {
        let nature = game.rules.nature();
        let note = if nature.goal && (self.misere || self.ending.is_some()) {
            "This game ends by its goal, so the ending matters only if moves run out before that."
        } else if self.misere && nature.ending == Ending::StuckLoses {
            "The poison rule is already Chomp's default; with --misere, the player left with the poison wins."
        } else {
            return Vec::new();
        };
        vec![note.to_owned()]
    }

    pub(crate) fn read(&self, registry: &Registry) -> Result<Question, InputError> {
        let game = self.given_game().map_or_else(|| registry.parse(&self.position), Ok)?;
        self.pose(game, &self.terms(self.order.as_deref())?)
    }

    /// Reads `order` as this query's order.
    pub(crate) fn terms(&self, order: Option<&str>) -> Result<Terms, InputError> {
        let schedule = order.map_or_else(|| Ok(Schedule::alternating()), str::parse)?;
        Ok(Terms {
            schedule: if self.starts == Some(Player::Two) { schedule.swapped() } else { schedule },
        })
    }

    pub(crate) fn pose(&self, game: Game, terms: &Terms) -> Result<Question, InputError> {
        let schedule = terms.schedule.clone();
        let (ending, notes) = (self.ending_of(&game), self.notes(&game));
        let contest = Contest { rules: game.rules, schedule, ending };
        let mut question = Question { contest, position: game.position, phase: Phase(0), notes };
        for (index, name) in self.after.iter().enumerate() {
            question
                .play(name)
                .map_err(|error| error.within(format!("move {} of --after", index + 1)))?;
        }
        Ok(question)
    }
}

/// The part of a query that does not depend on the position.
pub(crate) struct Terms {
    schedule: Schedule,
}

/// A query that has been read, with its opening moves played.
#[derive(Clone)]
pub(crate) struct Question {
    pub(crate) contest: Contest,
    pub(crate) position: Vec<u64>,
    pub(crate) phase: Phase,
    pub(crate) notes: Vec<String>,
}

impl Question {
    /// The store's key for one kind of result.
    pub(crate) fn key(&self, kind: &str) -> String {
        let Contest { rules, schedule, ending } = &self.contest;
        format!("{kind}\n{}\n{schedule}\n{}\n{ending}", rules.write(&self.position), self.phase.0)
    }

    pub(crate) fn is_plainly_scheduled(&self) -> bool {
        true
    }

    pub(crate) fn status(&self) -> Status {
        self.contest.status(&self.position, self.phase)
    }

    /// Who is due: the one who really moves next, or the one whom the end of the game finds due.
    pub(crate) fn to_move(&self) -> Player {
        let Contest { schedule, ending, rules } = &self.contest;
        let cut_short = || {
            ending.cuts_turns_short()
                && schedule.mid_turn(self.phase)
                && rules.verdict(&self.position).is_none()
        };
        match self.status() {
            Status::Due(phase) => schedule.mover(phase),
            Status::Over(_) if cut_short() => schedule.mover(self.phase).other(),
            Status::Over(_) => schedule.mover(self.phase),
        }
    }

    pub(crate) fn play(&mut self, name: &str) -> Result<(), InputError> {
        match self.status() {
            Status::Over(verdict) => {
                Err(InputError::new(format!("the game is already over: {verdict}"))
                    .at(name, name)
                    .help("leave this move out"))
            }
            Status::Due(phase) => {
                self.position = self
                    .contest
                    .rules
                    .read_move(&self.position, self.contest.mover(phase), name.trim())?
                    .to;
                self.phase = self.contest.schedule.next(phase);
                Ok(())
            }
        }
    }
}
