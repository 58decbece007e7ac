//! Check My Answer.

mod class;
mod set_up;
mod verdict;

use crate::window::panels::board::{edge_of, pixel, resizer};
use crate::window::prelude::*;
use crate::window::ui;
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_analysis::Notation;
use lifeforms_workbench::{CheckPage, Checker, Frame, MAX_COPIED_ANSWERS, Marks, Start};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<ui::Check>();
    let picture = TiledPicture::new();
    view.set_tiles(picture.tiles());
    shell.on_language(|shell| {
        let names = Notation::ALL.map(|notation| localised(&notation.name()));
        shell.app().global::<ui::Check>().set_notations(plain_items(names));
    });
    view.set_most_copied_answers(MAX_COPIED_ANSWERS as i32);
    shell.on_change(move |shell| {
        if shell.shows(Screen::Check) {
            show_page(shell);
            show_board(shell, &picture);
            verdict::show(shell);
        }
    });
    set_up::connect(shell);
    class::connect(shell);
    view.on_resized(resizer(shell, Screen::Check));
    view.on_pointed(handler!(shell, move |position, is_dragging| {
        shell.run_now(Command::PointAtAnswer { pixel: pixel(position), is_dragging });
    }));
    view.on_left(handler!(shell, move || shell.run_now(Command::PointAway)));
    view.on_notation_chosen(handler!(shell, move |index| {
        shell.run(Command::SetNotation(Notation::ALL[index as usize]));
    }));
    view.on_copied_answers_edited(handler!(shell, move |count| {
        shell.run(Command::SetCopiedAnswers(count.unsigned_abs()));
    }));
}

fn show_page(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (view, checker) = (app.global::<ui::Check>(), &workbench.checker);
    view.set_page(match checker.page {
        CheckPage::Output => ui::CheckPage::Output,
        CheckPage::TestBoard => ui::CheckPage::TestBoard,
        CheckPage::Class if checker.is_showing_table() => ui::CheckPage::Class,
        CheckPage::Class => ui::CheckPage::Student,
    });
    view.set_goes_back_to_board(workbench.screen_after_check() == Screen::Play);
    view.set_question(one_line(&question(checker)));
    let notation = Notation::ALL.iter().position(|&it| it == checker.notation);
    view.set_notation(notation.unwrap_or(0) as i32);
    view.set_copied_answers(checker.copied_answers as i32);
}

fn question(checker: &Checker) -> SharedString {
    if let Some(student) = checker.gradebook.student() {
        return student.name.as_str().into();
    }
    match (checker.page, checker.source_of_start()) {
        (CheckPage::Class, _) => match checker.gradebook.class() {
            Some(Ok(class)) => text!("The files in “{0}”", class.name),
            _ => text!("Every student's output at once"),
        },
        (CheckPage::TestBoard, _) => text!("A start that shows up every usual mistake"),
        _ if checker.shown.check.is_none() => text!("For the output of a program of your own"),
        (_, Start::Drawing) => text!("Your program's output, held against the board in Play"),
        (_, Start::FirstBoard) => text!("Your program's output, held against its own first board"),
        (_, Start::TestBoard) => text!("Your program's output, held against the test board"),
    }
}

fn show_board(shell: &Shell, picture: &TiledPicture) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (view, checker) = (app.global::<ui::Check>(), &workbench.checker);
    let (world, check) = (&checker.shown.world, checker.shown.check.as_ref());
    let (viewport, pointed) = (checker.shown.view.viewport(), checker.shown.pointed_cell());
    let marks = check.map(|check| Marks::Mistakes { check: check.clone(), pointed });
    picture.show(Frame::plain(world, viewport, marks, &workbench.settings, shell.is_dark()));
    view.set_edge(edge_of(viewport, world.topology()));
    let explanation = check.zip(pointed).map(|(check, cell)| localised(&check.explain(cell)));
    view.set_explanation(explanation.unwrap_or_default());

    let generation = grouped(world.generation());
    view.set_board_title(match (check, checker.gradebook.student()) {
        (Some(_), Some(student)) => text!("Generation {0} in {1}", generation, student.name),
        (Some(_), None) => text!("Your answer for generation {0}", generation),
        (None, Some(_)) if world.pattern().is_empty() => text!("There is no board to show"),
        (None, _) if checker.source_of_start() == Start::TestBoard => text!("The test board"),
        (None, _) => text!("The start, at generation {0}", generation),
    });
    let palette = shell.palette();
    view.set_missing_colour(colour_of(palette.born));
    view.set_extra_colour(colour_of(palette.dying));
    view.set_alive_colour(colour_of(palette.alive));
}
