//! What every part of the window shares: the workbench, the desktop and the timers.
//!
//! The shell knows no panel and no dialog. They tell it what to call, with `on_change`.

use super::desktop::Desktop;
use super::ui::{App, Theme};
use lifeforms_render::Palette;
use lifeforms_workbench::{Board, Notice, Workbench, quit};
use slint::{ComponentHandle, SharedString, Timer, TimerMode};
use std::cell::{Cell, Ref, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How long a command may hold up the window, so that quick work needs no second frame.
const PATIENCE: Duration = Duration::from_millis(25);
/// How long work goes on before the window says that it is working.
pub const QUIET_WORK: Duration = Duration::from_millis(250);
/// In a fast run, throttled listeners are called no more often than this. Nobody reads faster.
const THROTTLE: Duration = Duration::from_millis(45);

/// Makes a callback that has its own handle on the shell.
macro_rules! handler {
    ($shell:ident, $closure:expr) => {{
        let $shell = std::rc::Rc::clone($shell);
        $closure
    }};
}
pub(super) use handler;

/// Something to do with the shell at a later time.
pub type Action = Box<dyn FnOnce(&Rc<Shell>)>;

/// What a dialog's fields come to.
pub struct Answer {
    /// Shown under the fields.
    pub remark: SharedString,
    pub on_accept: Action,
}

/// Reads a dialog's fields, and gives their answer or the reason for refusing them.
pub type DialogReader = Rc<dyn Fn(&Rc<Shell>) -> Result<Answer, SharedString>>;

type Listener = Box<dyn Fn(&Rc<Shell>)>;

pub struct Shell {
    app: slint::Weak<App>,
    workbench: RefCell<Workbench>,
    pub desktop: Rc<dyn Desktop>,
    pub open_dialog: RefCell<Option<DialogReader>>,
    listeners: RefCell<Vec<Listener>>,
    throttled_listeners: RefCell<Vec<Listener>>,
    last_full_refresh: Cell<Instant>,
    /// Paces a run. It is off at all other times.
    run_timer: Timer,
    frame_time: Cell<Option<Duration>>,
    /// Fires once, to show work that has turned out to be long.
    long_work_timer: Timer,
}

impl Shell {
    pub fn new(app: &App, desktop: Rc<dyn Desktop>, config: &Path) -> Rc<Self> {
        let handle = Mutex::new(app.as_weak());
        let wake = move || {
            if let Ok(app) = handle.lock() {
                // This fails only once the window is gone.
                _ = app.upgrade_in_event_loop(|app| app.invoke_woken());
            }
        };
        let shell = &Rc::new(Self {
            app: app.as_weak(),
            workbench: RefCell::new(Workbench::new(config, wake)),
            desktop,
            open_dialog: RefCell::default(),
            listeners: RefCell::default(),
            throttled_listeners: RefCell::default(),
            last_full_refresh: Cell::new(Instant::now()),
            run_timer: Timer::default(),
            frame_time: Cell::default(),
            long_work_timer: Timer::default(),
        });
        app.on_woken(handler!(shell, move || shell.refresh_for_job()));
        shell.clone()
    }

    /// Has `show` called whenever the workbench may have changed.
    pub fn on_change(&self, show: impl Fn(&Rc<Self>) + 'static) {
        self.listeners.borrow_mut().push(Box::new(show));
    }

    /// The same, but `show` may miss some frames of a fast run. It never misses the last.
    pub fn on_change_throttled(&self, show: impl Fn(&Rc<Self>) + 'static) {
        self.throttled_listeners.borrow_mut().push(Box::new(show));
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

    /// The colours of the Library's pictures, which are dark in either theme.
    pub fn showcase_palette(&self) -> Palette {
        self.workbench().settings.palette.palette(true)
    }

    /// Gives a command, waits a moment for it, and shows the result.
    pub fn act(self: &Rc<Self>, command: impl FnOnce(&mut Workbench)) {
        self.act_now(|workbench| {
            command(workbench);
            workbench.settle(PATIENCE);
        });
    }

    /// The same, for a command that needs only the board.
    pub fn act_on_board(self: &Rc<Self>, command: impl FnOnce(&mut Board)) {
        self.act(|workbench| command(&mut workbench.board));
    }

    /// Gives a command and shows the workbench as it then is.
    pub fn act_now(self: &Rc<Self>, command: impl FnOnce(&mut Workbench)) {
        self.change(command);
        self.refresh();
    }

    /// Gives a command and leaves the showing to the caller.
    pub fn change<T>(&self, command: impl FnOnce(&mut Workbench) -> T) -> T {
        command(&mut self.workbench.borrow_mut())
    }

    /// Takes in what other threads have finished, and brings the whole window up to date.
    pub fn refresh(self: &Rc<Self>) {
        self.poll_and_show();
        self.show_throttled();
    }

    fn refresh_for_job(self: &Rc<Self>) {
        self.poll_and_show();
        let is_fast_run = self.frame_time.get().is_some_and(|time| time < THROTTLE);
        if !is_fast_run || self.last_full_refresh.get().elapsed() >= THROTTLE {
            self.show_throttled();
        }
    }

    fn poll_and_show(self: &Rc<Self>) {
        self.change(Workbench::poll);
        self.pass_on_copied_text();
        for show in self.listeners.borrow().iter() {
            show(self);
        }
        self.set_timers();
    }

    fn show_throttled(self: &Rc<Self>) {
        self.last_full_refresh.set(Instant::now());
        for show in self.throttled_listeners.borrow().iter() {
            show(self);
        }
    }

    /// Saves without asking, as the program ends. That can come in the middle of a command.
    pub fn save_now(&self) {
        if let Ok(mut workbench) = self.workbench.try_borrow_mut() {
            quit::save_now(&mut workbench);
        }
    }

    fn pass_on_copied_text(&self) {
        let Some(text) = self.change(|workbench| workbench.clipboard.take_text()) else { return };
        if let Err(cause) = self.desktop.copy(text.to_string()) {
            self.change(|workbench| workbench.notices.post(Notice::CouldNotCopy(cause)));
        }
    }

    fn set_timers(self: &Rc<Self>) {
        let workbench = self.workbench();
        let frame_time = workbench.frame_time();
        if self.frame_time.replace(frame_time) != frame_time {
            match frame_time {
                Some(time) => {
                    self.run_timer.start(
                        TimerMode::Repeated,
                        time,
                        self.timer_callback(Self::tick),
                    );
                }
                None => self.run_timer.stop(),
            }
        }
        let is_working = workbench.activity().is_some();
        if is_working && !self.long_work_timer.running() {
            let refresh = self.timer_callback(Self::refresh);
            self.long_work_timer.start(TimerMode::SingleShot, QUIET_WORK, refresh);
        }
    }

    /// The shell owns its timers, so their callbacks must not keep it alive.
    pub fn timer_callback(self: &Rc<Self>, action: fn(&Rc<Self>)) -> impl FnMut() + use<> {
        let shell = Rc::downgrade(self);
        move || {
            if let Some(shell) = shell.upgrade() {
                action(&shell);
            }
        }
    }

    /// The frame is shown when its job wakes the window, unless no job was needed.
    fn tick(self: &Rc<Self>) {
        self.change(Workbench::tick);
        let has_job =
            self.workbench().board.playback.has_job() || self.workbench().compare.boards.has_job();
        if !has_job {
            self.refresh();
        }
    }
}
