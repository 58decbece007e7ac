//! The window as a whole: its title, theme and scale.

use super::models::LastShown;
use super::phrases::one_line;
use super::shell::{Shell, handler};
use super::ui::{self, ThemeChoice};
use lifeforms_render::Colour;
use lifeforms_workbench::Command;
use lifeforms_workbench::store::Theme;
use slint::ComponentHandle;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    app.set_version(env!("CARGO_PKG_VERSION").into());
    app.on_look_changed(handler!(shell, move || {
        let scale = shell.app().window().scale_factor();
        shell.run_now(Command::SetScale(scale.into()));
    }));

    let theme = LastShown::new();
    // Until a theme is applied, the window follows the system.
    theme.update(Theme::System, |_| {});
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let colour = |[red, green, blue]: Colour| slint::Color::from_rgb_u8(red, green, blue);
        app.global::<ui::Theme>().set_board(colour(shell.palette().background));
        app.global::<ui::Theme>().set_showcase(colour(shell.showcase_palette().background));
        app.set_pattern_name(one_line(&workbench.board.document().name));
        theme.update(workbench.settings.theme, |theme| {
            app.invoke_apply_theme(match theme {
                Theme::System => ThemeChoice::System,
                Theme::Light => ThemeChoice::Light,
                Theme::Dark => ThemeChoice::Dark,
            });
        });
    });
}
