//! The strip under the board, apart from its timeline.

use crate::window::phrases;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{Transport, Words};
use lifeforms_workbench::{Command, Speed};
use slint::ComponentHandle;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    shell.on_change(|shell| show(shell));
    shell.app().global::<Transport>().on_speed_moved(handler!(shell, move |place| {
        shell.run_now(Command::SetSpeed(Speed::nearest(place.unsigned_abs())));
    }));
}

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let transport = app.global::<Transport>();
    let (first, _) = workbench.span();
    let speed = Speed::of(&workbench.settings);
    transport.set_can_reset(workbench.check(&Command::Reset).is_ok());
    transport.set_can_go_back(workbench.generation() > first);
    transport.set_keep_running(workbench.settings.keep_running);
    let step = workbench.settings.step;
    transport.set_step(if step > 1 { phrases::step(step) } else { Default::default() });
    transport.set_speed(speed.place() as i32);
    transport.set_speed_text(phrases::speed(&app.global::<Words>(), speed));
}
