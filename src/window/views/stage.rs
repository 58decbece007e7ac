//! The board as a class sees it, with or without a lesson.

use crate::window::prelude::*;
use crate::window::ui::{Stage, Views};
use lifeforms_workbench::challenge::ChallengePath;
use lifeforms_workbench::store::MAX_CAPTION_CHARS;

pub fn connect(shell: &Shell) {
    shell.on_change(|shell| {
        if Screen::PRESENTING.contains(&shell.workbench().screen()) {
            show(shell);
        }
    });
}

fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (stage, header) = (app.global::<Stage>(), app.global::<Views>());
    let document = workbench.board.document();
    let lesson = workbench.presenter.lesson();
    let is_on_path = workbench.presenter.is_on_path();
    let title = lesson.map(|(lesson, page)| {
        let chapter = is_on_path.then(|| ChallengePath::get().chapter_of(page)).flatten();
        one_line(&chapter.map_or_else(|| phrases::lesson_title(lesson), |it| translated(&it.title)))
    });
    stage.set_is_on_path(is_on_path);
    stage.set_lesson_title(title.unwrap_or_default());
    stage.set_page(lesson.map_or(0, |(_, page)| page as i32 + 1));
    stage.set_page_count(lesson.map_or(0, |(lesson, _)| lesson.pages.len() as i32));
    let has_own_name = !document.name.is_empty() || workbench.board.file().is_some();
    let stand_in = lesson.and_then(|(lesson, page)| lesson.pages[page].stand_in_heading());
    let stand_in = stand_in.as_ref().map(localised).unwrap_or_default();
    stage.set_heading(if has_own_name { header.get_title() } else { stand_in });
    // A pattern that is opened during a lesson may have pages of comments.
    let is_caption = lesson.is_some() && document.comments.chars().nth(MAX_CAPTION_CHARS).is_none();
    stage.set_caption(if is_caption || document.comments.is_empty() {
        phrases::prose(&document.comments)
    } else {
        header.get_story()
    });
    let world = &document.world;
    let topology = phrases::topology(world.topology());
    stage.set_game(joined([phrases::game(world.rule()), topology], " · "));
    stage.set_generation(number(world.generation()));
    stage.set_population(number(world.population()));
}

pub fn set_full_screen(shell: &Shell, is_full: bool) {
    let app = shell.app();
    app.window().set_fullscreen(is_full);
    app.global::<Stage>().set_is_full_screen(is_full);
}

/// From Play this presents the board. A lesson stays open when it leaves the full screen.
pub fn toggle_full_screen(shell: &Rc<Shell>) {
    let is_full = !shell.app().window().is_fullscreen();
    let has_lesson = shell.workbench().presenter.lesson().is_some();
    if is_full && shell.shows(Screen::Play) {
        shell.run_now(Command::Show(Screen::Stage));
    } else if !is_full && !has_lesson && shell.shows(Screen::Stage) {
        shell.run(Command::StopPresenting);
    }
    set_full_screen(shell, is_full);
}

/// Leaves the full screen, or else stops presenting.
pub fn back_out(shell: &Rc<Shell>) {
    if shell.app().window().is_fullscreen() {
        toggle_full_screen(shell);
    } else {
        shell.run(Command::StopPresenting);
    }
}
