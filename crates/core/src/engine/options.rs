//! What a simulation may use.

use super::Halt;
use super::kernel::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// The memory budget of a simulation that is given no other.
pub const DEFAULT_MEMORY_MB: usize = 2048;

/// Which engine runs a rule of range 1. Any other rule has only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Whichever is faster at the time.
    Auto,
    /// The one that computes every generation.
    Direct,
    /// It runs the plane and most tori; any other world uses the direct engine regardless.
    HashLife,
    /// HashLife that keeps opposite streams of gliders apart. A rule of more than two states, or
    /// one that changes with time or place, uses plain HashLife regardless.
    Streams,
}

/// What a simulation may use.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The engine.
    pub choice: Choice,
    /// Zero for one on every core.
    pub threads: usize,
    /// The memory budget. A run that needs more halts.
    pub memory_mb: usize,
    /// The instruction set of the kernels.
    pub level: Level,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            choice: Choice::Auto,
            threads: 0,
            memory_mb: DEFAULT_MEMORY_MB,
            level: Level::fastest(),
        }
    }
}

impl Options {
    /// For work beside the user's own run: one thread, and a quarter of the user's memory.
    ///
    /// More than the default adds nothing, so that an analysis gives the same answer everywhere.
    pub fn background(choice: Choice, user_memory_mb: usize) -> Self {
        let memory_mb = user_memory_mb.min(DEFAULT_MEMORY_MB).div_ceil(4);
        Self { choice, threads: 1, memory_mb, ..Self::default() }
    }

    /// The memory budget in bytes.
    pub fn memory_bytes(&self) -> usize {
        self.memory_mb.saturating_mul(1 << 20)
    }

    /// The part of the budget that the direct engine leaves for an idle HashLife and for lists.
    pub(super) fn spare_bytes(&self) -> usize {
        self.memory_bytes() / 8
    }

    /// The error for going over this budget.
    pub(super) fn out_of_memory(&self) -> Halt {
        Halt::MemoryBudget { megabytes: self.memory_mb }
    }

    /// How many threads that is.
    pub(super) fn thread_count(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        if self.threads == 0 { *CORES } else { self.threads }
    }

    /// The pool for this many threads, unless it is one or the system will not start them.
    pub(super) fn thread_pool(&self) -> Option<Arc<ThreadPool>> {
        type Pools = BTreeMap<(u32, usize), Option<Arc<ThreadPool>>>;
        static POOLS: Mutex<Pools> = Mutex::new(BTreeMap::new());
        if self.threads == 1 {
            return None;
        }
        let build =
            || ThreadPoolBuilder::new().num_threads(self.threads).build().ok().map(Arc::new);
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        // A forked process inherits the pools but not their threads, so it needs its own.
        pools.entry((std::process::id(), self.threads)).or_insert_with(build).clone()
    }
}
