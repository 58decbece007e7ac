//! The status line, and the bar for notices, warnings and long work.

use crate::message::{Message, Worded};
use crate::window::language::told;
use crate::window::phrases::{self, number, one_line};
use crate::window::shell::{QUIET_WORK, Shell};
use crate::window::ui::{Status, Words};
use crate::workbench::{Board, Notice, Workbench};
use slint::{ComponentHandle, SharedString};

pub fn connect(shell: &Shell) {
    shell.on_change(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let status = app.global::<Status>();
        show_line(&status, &app.global::<Words>(), &workbench.board);
        show_bar(&status, &workbench);
    });
}

fn show_line(status: &Status, words: &Words, board: &Board) {
    let world = board.world();
    status.set_counts(phrases::counts(words, world, crate::number::grouped));
    status.set_plain_counts(phrases::counts(words, world, |number| number.to_string()));
    status.set_forecast(match board.insight.forecast() {
        Some(forecast) => phrases::forecast(words, forecast, world.generation()),
        None => SharedString::new(),
    });
    status.set_forecast_leads_somewhere(board.forecast_generation().is_some());
    status.set_world(match board.editor.selection {
        Some(area) => words.invoke_selected(number(area.width as u64), number(area.height as u64)),
        None => phrases::topology(words, world.topology()),
    });
}

fn show_bar(status: &Status, workbench: &Workbench) {
    let notice = workbench.notices.current();
    status.set_is_error(notice.as_ref().is_some_and(Notice::is_error));
    status.set_notice(line(notice.map(|notice| notice.message())));
    status.set_offer(line(workbench.offer().map(|offer| offer.message())));
    status.set_warning(line(workbench.warning()));

    let work = workbench.activity().filter(|activity| activity.age >= QUIET_WORK);
    status.set_work(line(work.as_ref().map(|work| work.task.message())));
    if let Some(work) = work {
        status.set_work_done(work.progress.unwrap_or(-1.0));
        status.set_can_cancel(work.task.can_be_cancelled());
    }
}

fn line(message: Option<Message>) -> SharedString {
    message.map(|message| one_line(&told(&message))).unwrap_or_default()
}
