//! Times engines by the processor time that they use, which other programs do not add to.

use std::time::{Duration, Instant};

pub struct Stopwatch {
    started: Instant,
    used: Option<ProcessorTime>,
}

#[derive(Clone, Copy)]
struct ProcessorTime {
    thread: Duration,
    process: Duration,
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn processor_time() -> Option<ProcessorTime> {
    use rustix::time::{ClockId, clock_gettime};
    let read = |clock| Duration::try_from(clock_gettime(clock)).ok();
    let thread = read(ClockId::ThreadCPUTime)?;
    Some(ProcessorTime { thread, process: read(ClockId::ProcessCPUTime)? })
}

/// Windows counts processor time in ticks that are as long as a whole turn.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn processor_time() -> Option<ProcessorTime> {
    None
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), used: processor_time() }
    }

    /// How long the work since the start would have taken on an idle machine. It was done by this
    /// thread, or spread over so many others.
    pub fn seconds(&self, other_threads: usize) -> f64 {
        let elapsed = self.started.elapsed();
        let (Some(then), Some(now)) = (self.used, processor_time()) else {
            return elapsed.as_secs_f64();
        };
        let own = now.thread.saturating_sub(then.thread);
        let others = now.process.saturating_sub(then.process).saturating_sub(own);
        let spread = others.checked_div(other_threads as u32).unwrap_or_default();
        // Some of the others may have been busy with something else.
        (own + spread).min(elapsed).as_secs_f64()
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn time_off_the_processor_does_not_count() {
        let stopwatch = Stopwatch::start();
        std::thread::sleep(Duration::from_millis(50));
        assert!((1e-9..0.025).contains(&stopwatch.seconds(0)));
    }
}
