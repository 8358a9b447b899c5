use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};
use zug::Solver;

/// Runs `work`. If it is slow and standard error is a terminal, shows the solver's progress.
pub(crate) fn watch<T>(solver: &Solver, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (bar, mut pause) = (ProgressBar::new_spinner(), Duration::from_millis(700));
            while waiting.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let (nodes, done) = solver.progress();
                let share = done.map_or(String::new(), |done| format!("{}%, ", done / 10));
                bar.set_message(format!(
                    "{share}{} nodes, {} s",
                    HumanCount(nodes),
                    bar.elapsed().as_secs()
                ));
                bar.tick();
                pause = Duration::from_millis(120);
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work()
    })
}
