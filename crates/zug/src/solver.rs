use std::sync::{Arc, OnceLock};
use std::time::Duration;

use zug_core::Budget;
use zug_games::Registry;

/// Limits on each question. `None` takes the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// By default, every core.
    pub threads: Option<usize>,
    /// In bytes; by default, 60% of what the machine or container has free.
    pub memory: Option<u64>,
    /// By default, none.
    pub time: Option<Duration>,
}

const MAX_THREADS: usize = 256;
/// The free memory assumed where the system will not say.
const SMALL_MACHINE: u64 = 1 << 30;

/// Answers queries. Clones share one memory limit, and stop together.
#[derive(Clone)]
pub struct Solver {
    pub(crate) registry: Arc<Registry>,
    pub(crate) budget: Budget,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// A solver for the built-in games, with default limits.
    pub fn new() -> Solver {
        static BUILTIN: OnceLock<Arc<Registry>> = OnceLock::new();
        let registry = Arc::clone(BUILTIN.get_or_init(|| Arc::new(Registry::builtin())));
        Solver { registry, budget: budget(Limits::default()) }
    }

    /// Names games by this registry.
    #[must_use]
    pub fn with_registry(self, registry: Registry) -> Solver {
        Solver { registry: Arc::new(registry), ..self }
    }

    /// Keeps to these limits, apart from any earlier clones.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Solver {
        Solver { budget: budget(limits), ..self }
    }

    /// The games that positions can name.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Stops the work of this solver and its clones, now and later. Call it from another thread.
    pub fn cancel(&self) {
        self.budget.cancel();
    }

    /// The nodes searched so far, and the thousandths done if an engine can tell.
    pub fn progress(&self) -> (u64, Option<u64>) {
        self.budget.progress()
    }
}

fn budget(limits: Limits) -> Budget {
    static MACHINE: OnceLock<(u64, usize)> = OnceLock::new();
    let (memory, cores) = *MACHINE.get_or_init(|| {
        (
            free_memory().unwrap_or(SMALL_MACHINE) / 5 * 3,
            std::thread::available_parallelism().map_or(1, usize::from),
        )
    });
    let budget = Budget::new(limits.memory.unwrap_or(memory))
        .with_threads(limits.threads.unwrap_or(cores).min(MAX_THREADS));
    match limits.time {
        Some(time) => budget.with_time(time),
        None => budget,
    }
}

fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let container = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(container)).filter(|&free| free > 0)
}
