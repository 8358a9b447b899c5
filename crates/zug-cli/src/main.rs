//! The `zug` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    zug_cli::run(zug::Registry::builtin(), std::env::args_os()).into()
}
