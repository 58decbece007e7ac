//! The ways in which the system ends the program without asking the user.

use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::{CustomApplicationHandler, EventResult};

struct OnExit<F>(F);

impl<F: FnMut()> CustomApplicationHandler for OnExit<F> {
    fn exiting(&mut self, _: &ActiveEventLoop) -> EventResult {
        self.0();
        EventResult::Propagate
    }
}

/// Has `save` called as the event loop ends. This must come before the window is made.
///
/// On macOS, Cmd+Q and logging out end the process from inside the loop, so this is the last chance.
pub fn on_exit(save: impl FnMut() + 'static) -> Result<(), slint::PlatformError> {
    slint::BackendSelector::new().with_winit_custom_application_handler(OnExit(save)).select()
}

/// Turns the first SIGTERM, SIGHUP or SIGINT into the end of the event loop, and holds off the rest.
#[cfg(unix)]
pub struct Signals(crate::job::Job<Option<i32>>);

#[cfg(unix)]
impl Signals {
    pub fn catch() -> std::io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let heeded = [SIGTERM, SIGHUP, SIGINT].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = signal_hook::iterator::Signals::new(heeded)?;
        // These fail only once the loop has ended.
        let end_loop = || _ = slint::invoke_from_event_loop(|| _ = slint::quit_event_loop());
        Ok(Self(crate::job::Jobs::new(end_loop).spawn(move |_| Ok(signals.forever().next()))))
    }

    /// If a signal was caught, ends the process by it, as whoever sent it expects.
    pub fn pass_on(mut self) -> std::io::Result<()> {
        match self.0.latest().flatten() {
            Some(signal) => signal_hook::low_level::emulate_default_handler(signal),
            None => Ok(()),
        }
    }
}

/// Whether the program was started with a signal ignored, as by `nohup`. Only Linux tells safely.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
