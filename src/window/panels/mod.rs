//! The parts of the window that are always there. No panel knows another.

pub mod board;
pub mod controls;
pub mod naming;
pub mod picture;
pub mod shelves;
pub mod status;
pub mod timeline;

use super::shell::Shell;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    board::connect(shell);
    controls::connect(shell);
    naming::connect(shell);
    picture::connect(shell);
    shelves::connect(shell);
    status::connect(shell);
    timeline::connect(shell);
}
