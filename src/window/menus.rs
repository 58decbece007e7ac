//! The state of the menus, and the items that choose one of several.

use super::convert::changed_list;
use super::phrases::one_line;
use super::shell::{Shell, handler};
use super::ui::{Choice, Menus};
use crate::render::PaletteName;
use crate::store::{Mirror, Theme};
use crate::workbench::file_name;
use slint::{ComponentHandle, LogicalSize};
use std::rc::Rc;

const MIRRORS: [Mirror; 4] = [Mirror::Off, Mirror::LeftRight, Mirror::FourWay, Mirror::EightWay];
const THEMES: [Theme; 3] = [Theme::System, Theme::Light, Theme::Dark];

fn place_of<T: PartialEq>(choices: &[T], chosen: &T) -> i32 {
    choices.iter().position(|choice| choice == chosen).unwrap_or(0) as i32
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let menus = app.global::<Menus>();
    if let Some([width, height]) = shell.workbench().settings.window_size {
        app.window().set_size(LogicalSize::new(
            width.clamp(400, 8000) as f32,
            height.clamp(400, 8000) as f32,
        ));
    }
    menus.on_look_changed(handler!(shell, move || {
        let scale = shell.app().window().scale_factor();
        shell.act_now(|workbench| workbench.resize(workbench.viewport().size, scale.into()));
    }));
    menus.on_chosen(handler!(shell, move |choice, index| {
        let index = index as usize;
        shell.act(|workbench| match choice {
            Choice::RecentFile => workbench
                .settings
                .recent_files
                .get(index)
                .cloned()
                .into_iter()
                .for_each(|path| workbench.open(path)),
            Choice::Mirror => workbench.settings.mirror = MIRRORS[index],
            Choice::Theme => workbench.settings.theme = THEMES[index],
            Choice::Palette => workbench.settings.palette = PaletteName::ALL[index],
        });
    }));
}

pub fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (menus, settings) = (app.global::<Menus>(), &workbench.settings);
    let names = settings.recent_files.iter().map(|path| one_line(&file_name(path)));
    if let Some(list) = changed_list(&menus.get_recent_files(), names.collect()) {
        menus.set_recent_files(list);
    }
    menus.set_can_undo(workbench.can_undo());
    menus.set_can_redo(workbench.can_redo());
    menus.set_has_selection(workbench.selection().is_some());
    menus.set_has_ghost(workbench.has_ghost());
    menus.set_has_cursor(workbench.has_cursor());
    menus.set_follows(settings.follow);
    menus.set_has_grid(settings.grid_lines);
    menus.set_shows_age(settings.colour_by_age);
    menus.set_mirror(place_of(&MIRRORS, &settings.mirror));
    menus.set_palette(place_of(&PaletteName::ALL, &settings.palette));
    let theme = place_of(&THEMES, &settings.theme);
    if theme != menus.get_theme() {
        menus.set_theme(theme);
        app.invoke_apply_theme(theme);
    }
}
