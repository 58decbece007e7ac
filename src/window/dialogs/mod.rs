//! The dialogs. Each is checked as it is filled in, by the same code that acts on it.

mod bundle;
mod choice;
pub mod description;
pub mod export;
pub mod identify;
pub mod modal;
pub mod path;
pub mod pattern;
pub mod place;
pub mod quit;
mod reading;
mod recent;
pub mod rule;
mod tracing;
pub mod world;

use super::shell::Shell;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    modal::connect(shell);
    choice::connect(shell);
    export::connect(shell);
    identify::connect(shell);
    pattern::connect(shell);
    quit::connect(shell);
    recent::connect(shell);
    rule::connect(shell);
}
