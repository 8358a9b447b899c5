//! Every command as data, for front ends that speak JSON.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zug_core::InputError;

use crate::{Canvas, Column, Query, Report, Sheet, Solver, Study, Subject, Table};

/// A command and its arguments. In JSON, `command` names the variant in lower case.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase", deny_unknown_fields)]
#[allow(missing_docs, reason = "each field is the argument of the same name")]
#[non_exhaustive]
pub enum Request {
    /// [`Solver::solve`].
    Solve { query: Query },
    /// [`Solver::value`].
    Value { query: Query },
    /// [`Solver::compare`].
    Compare { first: Query, second: Query },
    /// [`Solver::explain`].
    Explain { query: Query },
    /// [`Solver::draw`].
    Draw { query: Query, subject: Option<Subject>, format: Option<Canvas> },
    /// [`Solver::table`]; the text is in `format`.
    Table {
        study: Study,
        #[serde(default)]
        show: Vec<String>,
        format: Option<Sheet>,
    },
    /// [`Table::render`].
    Render { table: Table, format: Sheet },
    /// [`Solver::check`].
    Check { study: Study, claim: String },
    /// [`Solver::fair`], or with `search`, [`Solver::fairest`].
    Fair {
        study: Study,
        #[serde(default)]
        orders: Vec<String>,
        search: Option<u32>,
    },
    /// [`Solver::sequence`].
    Sequence {
        query: Query,
        to: u64,
        #[serde(default)]
        values: bool,
    },
    /// The [`View`](crate::View) of a match after `actions`; with `skill`, the machine's advice too.
    Play {
        query: Query,
        #[serde(default)]
        actions: Vec<String>,
        #[serde(default)]
        seed: u64,
        skill: Option<u8>,
        #[serde(default)]
        explain: bool,
    },
    /// [`Solver::prove`]; the text is the certificate.
    Prove { query: Query },
    /// [`Solver::verify`].
    Verify { certificate: String },
    /// The registry's entries.
    Games {},
}

/// A report, as data and as text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What `--json` prints.
    pub report: Value,
    /// What the command prints without it.
    pub text: String,
}

fn answer(report: impl Report) -> Answer {
    Answer { report: json!(report), text: report.to_string() }
}

impl Solver {
    /// Carries out a request.
    pub fn answer(&self, request: &Request) -> Result<Answer, InputError> {
        Ok(match request {
            Request::Solve { query } => answer(self.solve(query)?),
            Request::Value { query } => answer(self.value(query)?),
            Request::Compare { first, second } => answer(self.compare(first, second)?),
            Request::Explain { query } => answer(self.explain(query)?),
            Request::Draw { query, subject, format } => answer(self.draw(
                query,
                subject.unwrap_or(Subject::Position),
                format.unwrap_or(Canvas::Svg),
            )?),
            Request::Table { study, show, format } => {
                let table = self.table(
                    study,
                    &show.iter().map(|name| name.parse()).collect::<Result<Vec<Column>, _>>()?,
                )?;
                let text = if table.rows.is_empty() {
                    table.effort.to_string()
                } else {
                    table.render(format.unwrap_or(Sheet::Text))?
                };
                Answer { text, report: json!(table) }
            }
            Request::Render { table, format } => {
                Answer { text: table.render(*format)?, report: json!({}) }
            }
            Request::Check { study, claim } => answer(self.check(study, claim)?),
            Request::Fair { study, orders, search: None } => answer(self.fair(study, orders)?),
            Request::Fair { study, orders, search: Some(length) } => {
                answer(self.fairest(study, orders, *length)?)
            }
            Request::Sequence { query, to, values } => {
                let copies = self.budget.lease(if *values {
                    to.saturating_mul(2 * size_of::<Value>() as u64)
                } else {
                    0
                });
                let _copies = copies.map_err(|stop| {
                    InputError::new(stop.to_string()).help("ask for fewer values")
                })?;
                answer(self.sequence(query, *to, *values)?)
            }
            Request::Play { query, actions, seed, skill, explain } => {
                let mut game = self.play(query, *seed)?;
                for action in actions {
                    if self.budget.is_cancelled() {
                        return Err(InputError::new("the game is too long to replay in time"));
                    }
                    game.act(action)?;
                }
                Answer { report: json!(game.view(*skill, *explain)), text: game.board() }
            }
            Request::Prove { query } => {
                let proof = self.prove(query)?;
                Answer { report: json!(proof), text: proof.certificate.unwrap_or_default() }
            }
            Request::Verify { certificate } => answer(self.verify(certificate)?),
            Request::Games {} => Answer {
                report: json!({ "games": self.registry.entries() }),
                text: self.registry.to_string(),
            },
        })
    }
}
