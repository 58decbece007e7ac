//! Joins the window to the workbench.

use super::rows::Rows;
use super::ui::{App, Commands, Theme};
use super::{
    board, commands, controls, desktop, dialogs, exports, menus, shelves, status, timeline,
};
use crate::render::Palette;
use crate::workbench::Workbench;
use slint::{ComponentHandle, Timer, TimerMode};
use std::cell::{Cell, Ref, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

/// How long a command may hold up the window, so that quick work needs no second frame.
const PATIENCE: Duration = Duration::from_millis(25);
/// How long work goes on before the window says that it is working.
pub const QUIET_WORK: Duration = Duration::from_millis(250);

/// Makes a callback that has its own handle on the shell.
macro_rules! handler {
    ($shell:ident, $closure:expr) => {{
        let $shell = std::rc::Rc::clone($shell);
        $closure
    }};
}
pub(super) use handler;

pub struct Shell {
    app: slint::Weak<App>,
    workbench: RefCell<Workbench>,
    /// Paces a run, at the interval beside it. It is off at all other times.
    pace: (Timer, Cell<Option<Duration>>),
    /// Fires once, to show work that has turned out to be long.
    reminder: Timer,
    /// False until the system's clipboard and file dialogs may be used.
    pub has_desktop: Cell<bool>,
    pub rows: Rc<Rows>,
    pub dialogs: dialogs::State,
    pub clipboard: desktop::Clipboard,
    /// The size of the population plot, in logical pixels.
    pub plot_size: Cell<[f64; 2]>,
}

impl Shell {
    pub fn attach(app: &App, config: &Path, file: Option<PathBuf>) -> Rc<Self> {
        let handle = std::sync::Mutex::new(app.as_weak());
        let wake = move || {
            // This fails only once the window is gone.
            let _ = handle.lock().map(|app| {
                app.upgrade_in_event_loop(|app| app.global::<Commands>().invoke_woken())
            });
        };
        let shell = &Rc::new(Self {
            app: app.as_weak(),
            workbench: RefCell::new(Workbench::new(config, file, wake)),
            pace: Default::default(),
            reminder: Timer::default(),
            has_desktop: Cell::new(false),
            rows: Rows::new(app),
            dialogs: dialogs::State::default(),
            clipboard: desktop::Clipboard::default(),
            plot_size: Cell::new([1.0; 2]),
        });
        app.set_version(env!("CARGO_PKG_VERSION").into());
        app.global::<Commands>().on_woken(handler!(shell, move || shell.act_now(|_| {})));
        app.global::<Commands>()
            .on_run(handler!(shell, move |command| commands::run(&shell, command)));
        for connect in [
            board::connect,
            controls::connect,
            dialogs::connect,
            menus::connect,
            shelves::connect,
            timeline::connect,
        ] {
            connect(shell);
        }
        shell.act(|_| {});
        shell.clone()
    }

    pub fn app(&self) -> App {
        self.app.upgrade().expect("the window owns every callback that holds the shell")
    }

    pub fn workbench(&self) -> Ref<'_, Workbench> {
        self.workbench.borrow()
    }

    pub fn is_dark(&self) -> bool {
        self.app().global::<Theme>().get_dark()
    }

    pub fn palette(&self) -> Palette {
        self.workbench().settings.palette.palette(self.is_dark())
    }

    /// Gives a command, waits a moment for it, and shows the result.
    pub fn act(self: &Rc<Self>, command: impl FnOnce(&mut Workbench)) {
        self.act_now(|workbench| {
            command(workbench);
            workbench.settle(PATIENCE);
        });
    }

    /// Gives a command and shows the workbench as it then is.
    pub fn act_now(self: &Rc<Self>, command: impl FnOnce(&mut Workbench)) {
        self.change(|workbench| {
            command(workbench);
            workbench.poll();
        });
        self.show();
    }

    /// Gives a command and leaves the showing to the caller.
    pub fn change<T>(&self, command: impl FnOnce(&mut Workbench) -> T) -> T {
        command(&mut self.workbench.borrow_mut())
    }

    fn show(self: &Rc<Self>) {
        self.clipboard.take_from(self);
        for show in
            [menus::show, board::show, controls::show, shelves::show, status::show, timeline::show]
        {
            show(self);
        }
        exports::show(self);
        self.set_timers();
    }

    fn set_timers(self: &Rc<Self>) {
        let workbench = self.workbench();
        let later = |action: fn(&Rc<Self>)| {
            let shell = Rc::downgrade(self);
            move || shell.upgrade().iter().for_each(action)
        };
        let (timer, interval) = &self.pace;
        match workbench.frame_time() {
            wanted if interval.replace(wanted) == wanted => {}
            Some(frame_time) => timer.start(TimerMode::Repeated, frame_time, later(Self::tick)),
            None => timer.stop(),
        }
        if (workbench.chore().is_some() || workbench.progress().is_some())
            && !self.reminder.running()
        {
            self.reminder.start(
                TimerMode::SingleShot,
                QUIET_WORK,
                later(|shell| shell.act_now(|_| {})),
            );
        }
    }

    fn tick(self: &Rc<Self>) {
        // The frame is usually shown when the runner wakes the window.
        let has_moved = self.change(|workbench| {
            let before = workbench.world().generation();
            workbench.tick();
            workbench.world().generation() != before || !workbench.is_running()
        });
        if has_moved {
            self.act_now(|_| {});
        }
    }

    pub fn close(&self) {
        self.change(Workbench::close);
    }
}
