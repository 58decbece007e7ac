//! What every part of the window shares: the workbench, the desktop and the timers.
//!
//! The shell knows no panel and no dialog. They tell it what to call, with `on_change`.

use super::desktop::{Desktop, fonts, toolkit};
use super::language;
use super::models::LastShown;
use super::ui::{App, Theme};
use lifeforms_render::{Lettering, Palette};
use lifeforms_workbench::{Command, Notice, Outcome, Refusal, Screen, Workbench};
use slint::{ComponentHandle, SharedString, Timer, TimerMode};
use std::cell::{Cell, Ref, RefCell};
use std::path::Path;
use std::rc::{Rc, Weak};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How long a command may hold up the window, so that quick work needs no second frame.
const MAX_WAIT: Duration = Duration::from_millis(25);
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
    this: Weak<Self>,
    app: slint::Weak<App>,
    workbench: RefCell<Workbench>,
    pub desktop: Rc<dyn Desktop>,
    /// Whether the desktop has turned out to have none.
    pub lacks_file_dialogs: Cell<bool>,
    pub open_dialog: RefCell<Option<DialogReader>>,
    listeners: RefCell<Vec<Listener>>,
    throttled_listeners: RefCell<Vec<Listener>>,
    last_full_refresh: Cell<Instant>,
    /// When the toolkit's clock began.
    epoch: Instant,
    /// Fires when the workbench next wants polling. At rest it is off.
    poll_timer: Timer,
    next_poll: Cell<Option<Instant>>,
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
        let shell = &Rc::new_cyclic(|this| Self {
            this: this.clone(),
            app: app.as_weak(),
            workbench: RefCell::new(Workbench::new(config, wake)),
            desktop,
            lacks_file_dialogs: Cell::default(),
            open_dialog: RefCell::default(),
            listeners: RefCell::default(),
            throttled_listeners: RefCell::default(),
            last_full_refresh: Cell::new(Instant::now()),
            epoch: Instant::now(),
            poll_timer: Timer::default(),
            next_poll: Cell::default(),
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

    /// Has `show` called at the start, and after each change of language.
    pub fn on_language(&self, show: fn(&Rc<Self>)) {
        let shown = LastShown::new();
        self.on_change(move |shell| shown.update((), |()| show(shell)));
    }

    /// What an export's words are set in.
    pub fn lettering(&self) -> Lettering {
        Lettering { language: language::current(), find_font: fonts::find_font }
    }

    pub fn app(&self) -> App {
        self.app.upgrade().expect("the window owns every callback that holds the shell")
    }

    pub fn workbench(&self) -> Ref<'_, Workbench> {
        self.workbench.borrow()
    }

    pub fn shows(&self, screen: Screen) -> bool {
        self.workbench().screen() == screen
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
    pub fn try_run(self: &Rc<Self>, command: Command) -> Result<Outcome, Refusal> {
        let outcome = self.execute(command);
        self.wait_and_refresh();
        outcome
    }

    pub fn wait_a_moment(&self) {
        self.workbench.borrow_mut().settle(MAX_WAIT);
    }

    pub fn wait_and_refresh(self: &Rc<Self>) {
        self.wait_a_moment();
        self.refresh();
    }

    /// The same, for a control that is only there while its command can be given.
    pub fn run(self: &Rc<Self>, command: Command) {
        _ = self.try_run(command);
    }

    /// Like `run`, but it does not wait. This is for what comes in streams, such as a drag.
    pub fn run_now(self: &Rc<Self>, command: Command) {
        _ = self.execute(command);
        self.refresh();
    }

    /// Gives a command and leaves the showing to the caller.
    pub fn execute(&self, command: Command) -> Result<Outcome, Refusal> {
        self.workbench.borrow_mut().execute(command)
    }

    pub fn notify(self: &Rc<Self>, notice: Notice) {
        self.workbench().notices.post(notice);
        self.refresh();
    }

    /// For asking for previews and taking in their results. What the user does is a command.
    pub fn change<T>(&self, change: impl FnOnce(&mut Workbench) -> T) -> T {
        let result = change(&mut self.workbench.borrow_mut());
        self.set_poll_timer();
        result
    }

    /// Takes in what other threads have finished, and brings the whole window up to date.
    pub fn refresh(self: &Rc<Self>) {
        self.poll_and_show();
        self.show_throttled();
    }

    fn refresh_for_job(self: &Rc<Self>) {
        self.poll_and_show();
        let is_fast_run = self.is_in_fast_run();
        if !is_fast_run || self.last_full_refresh.get().elapsed() >= THROTTLE {
            self.show_throttled();
        }
    }

    fn is_in_fast_run(&self) -> bool {
        let workbench = self.workbench();
        workbench.is_running()
            && !self.shows(Screen::Discover)
            && workbench.pace().speed.frame_time() < THROTTLE
    }

    /// The time by the clock of Slint's timers, so that none fires before its deadline has come.
    fn now(&self) -> Instant {
        self.epoch + toolkit::time_since_start(self.app().window())
    }

    fn poll(&self) {
        let now = self.now();
        self.change(|workbench| workbench.poll(now));
    }

    fn poll_and_show(self: &Rc<Self>) {
        self.poll();
        self.pass_on_copied_text();
        for show in self.listeners.borrow().iter() {
            show(self);
        }
        if self.workbench().activity().is_some() && !self.long_work_timer.running() {
            let refresh = self.timer_callback(Self::refresh);
            self.long_work_timer.start(TimerMode::SingleShot, QUIET_WORK, refresh);
        }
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
            workbench.save_now();
        }
    }

    fn pass_on_copied_text(&self) {
        let Some(text) = self.change(|workbench| workbench.clipboard.take_text()) else { return };
        if let Err(cause) = self.desktop.copy(text.to_string()) {
            self.workbench().notices.post(Notice::could_not_copy(cause));
        }
    }

    fn set_poll_timer(&self) {
        let next_poll = self.workbench().next_poll();
        if self.next_poll.replace(next_poll) == next_poll {
            return;
        }
        let Some(deadline) = next_poll else { return self.poll_timer.stop() };
        // Slint drops any fraction of a millisecond.
        let wait = deadline.saturating_duration_since(self.now()) + Duration::from_nanos(999_999);
        self.poll_timer.start(TimerMode::SingleShot, wait, self.timer_callback(Self::on_deadline));
    }

    /// The shell owns its timers, so their callbacks must not keep it alive.
    pub fn timer_callback(&self, action: fn(&Rc<Self>)) -> impl FnMut() + use<> {
        let shell = self.this.clone();
        move || {
            if let Some(shell) = shell.upgrade() {
                action(&shell);
            }
        }
    }

    /// A run's frame is shown when its job wakes the window, unless no job was needed.
    fn on_deadline(self: &Rc<Self>) {
        self.next_poll.set(None);
        self.poll();
        if !self.workbench().is_waiting() {
            self.refresh();
        }
    }
}
