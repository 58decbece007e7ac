//! The board's picture.

use crate::window::models::{LastShown, image_of};
use crate::window::shell::Shell;
use crate::window::ui::BoardPicture;
use crate::workbench::Frame;
use slint::ComponentHandle;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        let frame = Frame::of(&workbench.board, &workbench.settings, shell.is_dark());
        shown.update(frame, |frame| {
            shell.app().global::<BoardPicture>().set_picture(image_of(&frame.draw()));
        });
    });
}
