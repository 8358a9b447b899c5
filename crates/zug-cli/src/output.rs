//! How answers and failures leave the program.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use zug::{Effort, InputError, Report};

/// The exit statuses.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Answered = 0,
    Refuted = 1,
    BadInput = 2,
    OutOfBudget = 3,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

pub(crate) fn print_text(text: impl std::fmt::Display) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, "{text}")?;
    out.flush()
}

fn status(effort: &Effort) -> Exit {
    if effort.stopped.is_some() { Exit::OutOfBudget } else { Exit::Answered }
}

/// Puts notes and what ran out on standard error, where standard output holds only data.
pub(crate) fn remark(effort: &Effort) -> io::Result<Exit> {
    write!(io::stderr(), "{effort}").map(|()| status(effort))
}

/// Prints a report, and gives the status that goes with it.
pub(crate) fn print_report(report: &impl Report, json: bool) -> Result<Exit, Failure> {
    if json {
        print_json(report)?;
        remark(report.effort())?;
    } else {
        print_text(report)?;
    }
    Ok(if report.refutes() { Exit::Refuted } else { status(report.effort()) })
}

/// Writes a whole file, and names it in any error.
pub(crate) fn save(path: &std::path::Path, contents: &[u8]) -> Result<(), InputError> {
    std::fs::write(path, contents)
        .map_err(|error| InputError::new(format!("cannot write {}: {error}", path.display())))
}
