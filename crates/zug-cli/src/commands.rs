//! Hands each command to the library.

use clap::CommandFactory;
use zug::{InputError, Registry, Report, Solver};

use crate::arguments::{Cli, Command};
use crate::output::{Exit, Failure, print_json, print_report, print_text};
use crate::{games, progress};

pub(crate) fn run(cli: Cli, registry: Registry) -> Result<Exit, Failure> {
    let json = cli.common.json;
    let solver = Solver::new().with_registry(registry).with_limits(cli.common.limits());
    match cli.command {
        Command::Solve { question, all_moves } => {
            let mut query = question.query()?;
            query.all_moves = all_moves;
            return answer(&solver, json, || solver.solve(&query));
        }
        Command::Value { question } => {
            return answer(&solver, json, || solver.value(&question.query()?));
        }
        Command::Games if json => print_json(&games::as_json(solver.registry()))?,
        Command::Games => print_text(games::as_text(solver.registry()))?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "zug", &mut script);
            print_text(String::from_utf8_lossy(&script))?;
        }
    }
    Ok(Exit::Answered)
}

fn answer<R: Report>(
    solver: &Solver,
    json: bool,
    work: impl FnOnce() -> Result<R, InputError>,
) -> Result<Exit, Failure> {
    print_report(&progress::watch(solver, work)?, json)
}
