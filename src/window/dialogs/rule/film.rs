//! The moving picture that some editors show of their rule.

use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, RuleEditor, RuleFamily, RuleFilm};
use crate::window::widgets::pattern_rows;
use lifeforms_core::Rule;
use lifeforms_render::ThumbnailLook;
use slint::Image;

const FAMILIES_WITH_FILM: [RuleFamily; 2] = [RuleFamily::Ants, RuleFamily::Cyclic];

pub(super) fn connect(shell: &Rc<Shell>) {
    shell.on_change(|shell| {
        let app = shell.app();
        let is_shown = app.global::<Dialogs>().get_shown() == DialogKind::Rule
            && FAMILIES_WITH_FILM.contains(&app.global::<RuleEditor>().get_family());
        if !is_shown && shell.workbench().previewer.edited_rule.is_playing() {
            shell.change(|workbench| workbench.previewer.edited_rule.stop());
            app.global::<RuleFilm>().set_picture(Image::default());
        }
    });
}

pub(super) fn look(shell: &Shell) -> ThumbnailLook {
    let side = shell.app().global::<RuleFilm>().get_side();
    pattern_rows::look(shell, [side.into(); 2])
}

/// Shows the newest frame of a rule's film, which is started if need be.
pub(super) fn play(shell: &Shell, rule: &Rule) {
    let (rules, look) = (std::slice::from_ref(rule), look(shell));
    for (_, picture) in shell.change(|it| it.previewer.edited_rule.play(rules, look)) {
        shell.app().global::<RuleFilm>().set_picture(image_of(&picture));
    }
}
