//! The parts of the Play view. No panel knows another.

pub mod board;
pub mod form;
pub mod lenia;
pub mod naming;
pub mod script;
pub mod status;
pub mod sweep;
pub mod tabs;
pub mod timeline;
pub mod toasts;
pub mod tools;

use super::shell::Shell;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    board::connect(shell);
    form::connect(shell);
    lenia::connect(shell);
    naming::connect(shell);
    script::connect(shell);
    status::connect(shell);
    sweep::connect(shell);
    tabs::connect(shell);
    timeline::connect(shell);
    toasts::connect(shell);
    tools::connect(shell);
}
