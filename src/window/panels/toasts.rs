//! The messages that float over a view: the notice, a lasting warning, and long work.

use crate::window::prelude::*;
use crate::window::shell::QUIET_WORK;
use crate::window::ui::Toasts;
use lifeforms_workbench::Notice;
use slint::{Timer, TimerMode};
use std::time::Duration;

/// Long enough for a child to read two lines.
const READING_TIME: Duration = Duration::from_secs(10);

pub fn connect(shell: &Rc<Shell>) {
    let timer = Timer::default();
    let timed = LastSeen::new();
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        show(&app.global::<Toasts>(), &workbench);
        let is_brief = workbench.notices.current().as_ref().is_some_and(Notice::is_brief);
        timed.update((workbench.notices.posted_count(), is_brief), |_| {
            if is_brief {
                timer.start(TimerMode::SingleShot, READING_TIME, shell.timer_callback(expire));
            } else {
                timer.stop();
            }
        });
    });
}

fn expire(shell: &Rc<Shell>) {
    shell.workbench().notices.clear_passing();
    shell.refresh();
}

fn show(toasts: &Toasts, workbench: &Workbench) {
    let notice = workbench.notices.current();
    toasts.set_is_error(notice.as_ref().is_some_and(Notice::is_error));
    toasts.set_notice(line(notice.map(|notice| notice.words)));
    toasts.set_offer(line(workbench.offer().map(|offer| offer.message())));
    toasts.set_warning(line(workbench.warning()));

    let work = workbench.activity().filter(|activity| activity.age >= QUIET_WORK);
    toasts.set_work(line(work.as_ref().map(|work| work.task.message())));
    if let Some(work) = work {
        toasts.set_work_done(work.progress.unwrap_or(-1.0));
        toasts.set_can_cancel(work.task.can_be_cancelled());
    }
}

fn line(message: Option<Message>) -> SharedString {
    message.map(|message| one_line(&localised(&message))).unwrap_or_default()
}
