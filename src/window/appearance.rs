//! The window as a whole: its title, theme and scale.

use super::ui::{self, ThemeChoice};
use crate::window::prelude::*;
use lifeforms_workbench::store::Theme;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    app.set_version(env!("CARGO_PKG_VERSION").into());
    app.on_look_changed(handler!(shell, move || {
        let scale = shell.app().window().scale_factor();
        shell.run_now(Command::SetScale(scale.into()));
    }));

    let theme = LastSeen::new();
    // Until a theme is applied, the window follows the system.
    theme.update(Theme::System, |_| {});
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        app.global::<ui::Theme>().set_board(colour_of(shell.palette().background));
        app.global::<ui::Theme>().set_showcase(colour_of(shell.showcase_palette().background));
        app.set_pattern_name(one_line(&phrases::board_name(&workbench.board)));
        theme.update(workbench.settings.theme, |theme| {
            app.invoke_apply_theme(match theme {
                Theme::System => ThemeChoice::System,
                Theme::Light => ThemeChoice::Light,
                Theme::Dark => ThemeChoice::Dark,
            });
        });
    });
}
