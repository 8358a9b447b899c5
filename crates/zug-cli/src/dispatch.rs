//! Hands each command to the library.

use std::net::TcpListener;
use std::time::Duration;

use clap::CommandFactory;
use zug::{InputError, Limits, Query, Registry, Report, Solver};

use crate::arguments::Cli;
use crate::command::Command;
use crate::output::{Exit, Failure, print_json, print_report, print_text, save};
use crate::{play, progress};

const THINKING_TIME: Duration = Duration::from_secs(5);

pub(crate) fn run(cli: Cli, registry: Registry) -> Result<Exit, Failure> {
    let (json, limits) = (cli.common.json, cli.common.limits());
    let mut solver = Solver::new().with_registry(registry).with_limits(limits);
    if let Some(store) = cli.common.store() {
        solver = solver.with_store(store);
    }
    match cli.command {
        Command::Solve { question, all_moves } => {
            return answer(&solver, json, || solver.solve(&question.query_with(all_moves)?));
        }
        Command::Explain { question, all_moves } => {
            return answer(&solver, json, || solver.explain(&question.query_with(all_moves)?));
        }
        Command::Compare { first, second } => {
            return answer(&solver, json, || {
                solver.compare(&Query::new(first), &Query::new(second))
            });
        }
        Command::Draw { question, drawing } => {
            return drawing.run(&solver, &question.query()?, json);
        }
        Command::Play { question, seating } => {
            let solver =
                solver.with_limits(Limits { time: limits.time.or(Some(THINKING_TIME)), ..limits });
            play::run(&solver, question.query()?, seating, json)?;
        }
        Command::Value { question } => {
            return answer(&solver, json, || solver.value(&question.query()?));
        }
        Command::Table { family, order, tabulation } => {
            return tabulation.run(&solver, &family.study(order)?, json);
        }
        Command::Check { family, order, claim } => {
            return answer(&solver, json, || solver.check(&family.study(order)?, &claim));
        }
        Command::Fair { family, order, search: None } => {
            return answer(&solver, json, || solver.fair(&family.study(None)?, &order));
        }
        Command::Fair { family, order, search: Some(length) } => {
            return answer(&solver, json, || solver.fairest(&family.study(None)?, &order, length));
        }
        Command::Sequence { question, listing } => {
            return listing.run(&solver, &question.query()?, json);
        }
        Command::Cache { action, clear } => {
            let store = cli.common.store().ok_or_else(|| {
                InputError::new("there is no store").help("name one with --cache")
            })?;
            let inventory =
                if clear || action == "clear" { store.clear() } else { store.inventory() }?;
            if json { print_json(&inventory) } else { print_text(inventory) }?;
        }
        Command::Prove { question, out } => {
            let proof = progress::watch(&solver, || solver.prove(&question.query()?))?;
            proof.certificate.iter().try_for_each(|text| save(&out, text.as_bytes()))?;
            return print_report(&proof, json);
        }
        Command::Verify { file } => {
            return answer(&solver, json, || solver.verify(&zug::read_text(&file)?));
        }
        Command::Serve { host, port, mut name } => {
            let listener = TcpListener::bind((host.as_str(), port)).map_err(|error| {
                InputError::new(format!("cannot listen on {host}, port {port}: {error}"))
                    .help("choose another --port or --host")
            })?;
            let url = format!("http://{}/", listener.local_addr()?);
            if json {
                print_json(&serde_json::json!({ "url": url }))
            } else {
                print_text(format!("Serving at {url}\n"))
            }?;
            name.push(host);
            zug_web::serve(listener, solver.registry().clone(), limits, name)?;
        }
        Command::Games if json => {
            print_json(&serde_json::json!({ "games": solver.registry().entries() }))?
        }
        Command::Games => print_text(solver.registry())?,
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
