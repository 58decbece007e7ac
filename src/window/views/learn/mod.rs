//! Learn: challenges, lessons and the collection, and the way to Check My Answer.

mod challenges;
mod collection;
mod lessons;

use crate::window::prelude::*;
use crate::window::ui::{self, Learn};
use lifeforms_workbench::LearnSection;

const SECTIONS: [(LearnSection, ui::LearnSection); 3] = [
    (LearnSection::Challenges, ui::LearnSection::Challenges),
    (LearnSection::Lessons, ui::LearnSection::Lessons),
    (LearnSection::Collection, ui::LearnSection::Collection),
];

pub fn connect(shell: &Rc<Shell>) {
    challenges::connect(shell);
    collection::connect(shell);
    lessons::connect(shell);
    shell.on_change(|shell| {
        let shown = shell.workbench().learn_section();
        if let Some(&(_, section)) = SECTIONS.iter().find(|it| it.0 == shown) {
            shell.app().global::<Learn>().set_section(section);
        }
    });
    shell.app().global::<Learn>().on_section_chosen(handler!(shell, move |chosen| {
        if let Some(&(section, _)) = SECTIONS.iter().find(|it| it.1 == chosen) {
            shell.run(Command::ShowInLearn(section));
        }
    }));
}
