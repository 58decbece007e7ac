//! The ways in which the system ends the program without asking the user.

use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::{CustomApplicationHandler, EventResult};
use std::cell::Cell;
use std::rc::{Rc, Weak};

type Save = Rc<dyn Fn()>;

/// Has `save` called as the event loop ends. This must come before the window is made.
pub fn on_loop_exit(save: Save) -> Result<(), slint::PlatformError> {
    slint::BackendSelector::new().with_winit_custom_application_handler(OnLoopExit(save)).select()
}

/// On macOS, Cmd+Q and logging out end the process from inside the event loop, just after this.
struct OnLoopExit(Save);

impl CustomApplicationHandler for OnLoopExit {
    fn exiting(&mut self, _: &ActiveEventLoop) -> EventResult {
        self.0();
        EventResult::Propagate
    }
}

/// Has `save` called if a library ends the process, for as long as `save` is alive.
///
/// Locals are dropped latest first, so this should come after all that `save` needs.
pub fn on_process_exit(save: &Save) {
    ON_PROCESS_EXIT.set(Some(OnProcessExit(Rc::downgrade(save))));
}

/// When the display goes away, as at logout, Xlib calls `exit`. That drops the thread's locals.
struct OnProcessExit(Weak<dyn Fn()>);

thread_local! {
    static ON_PROCESS_EXIT: Cell<Option<OnProcessExit>> = const { Cell::new(None) };
}

impl Drop for OnProcessExit {
    fn drop(&mut self) {
        if let Some(save) = self.0.upgrade() {
            save();
        }
    }
}

/// Turns the first SIGTERM, SIGHUP or SIGINT into the end of the event loop, and holds off the rest.
#[cfg(unix)]
pub struct Signals(lifeforms_core::Job<Option<i32>>);

#[cfg(unix)]
impl Signals {
    pub fn catch() -> std::io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let heeded = [SIGTERM, SIGHUP, SIGINT].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = signal_hook::iterator::Signals::new(heeded)?;
        // These fail only once the loop has ended.
        let end_loop = || _ = slint::invoke_from_event_loop(|| _ = slint::quit_event_loop());
        Ok(Self(lifeforms_core::Jobs::new(end_loop).spawn(move |_| Ok(signals.forever().next()))))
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
