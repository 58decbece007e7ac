//! Check My Answer.

use crate::window::panels::board::{edge_of, pixel, resizer};
use crate::window::prelude::*;
use crate::window::ui::{self, CheckState};
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_analysis::Check;
use lifeforms_workbench::{Frame, Marks};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<ui::Check>();
    let picture = TiledPicture::new();
    view.set_tiles(picture.tiles());
    shell.on_change(move |shell| {
        if shell.shows(Screen::Check) {
            let is_from_play = shell.workbench().screen_after_check() == Screen::Play;
            shell.app().global::<ui::Check>().set_goes_back_to_board(is_from_play);
            show_board(shell, &picture);
            show_result(shell);
        }
    });
    view.on_resized(resizer(shell, Screen::Check));
    view.on_pointed(handler!(shell, move |position, is_dragging| {
        shell.run_now(Command::PointAtAnswer { pixel: pixel(position), is_dragging });
    }));
    view.on_left(handler!(shell, move || shell.run_now(Command::PointAway)));
    view.on_generation_edited(handler!(shell, move |generation| {
        shell.run(Command::SetAnswerGeneration(generation.unsigned_abs().into()));
    }));
}

fn show_board(shell: &Shell, picture: &TiledPicture) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let view = app.global::<ui::Check>();
    let checker = &workbench.checker;
    let check = checker.outcome().and_then(|outcome| outcome.as_ref().ok());
    let viewport = checker.view.viewport();
    let pointed = checker.pointed_cell();
    let marks = check.map(|check| Marks::Mistakes { check: check.clone(), pointed });
    picture.show(Frame::plain(
        &checker.world,
        viewport,
        marks,
        &workbench.settings,
        shell.is_dark(),
    ));
    view.set_edge(edge_of(viewport, checker.world.topology()));
    let explanation = check.zip(pointed).map(|(check, cell)| localised(&check.explain(cell)));
    view.set_explanation(explanation.unwrap_or_default());

    let generation = grouped(checker.world.generation());
    view.set_board_title(localised(&match check {
        Some(_) => message!("Your answer for generation {0}", generation),
        None => message!("The start, at generation {0}", generation),
    }));
    view.set_question(text!(
        "Your program's output, held against the board in Play: {0} · {1}",
        phrases::game(checker.world.rule()).as_str(),
        phrases::topology(checker.world.topology()).as_str()
    ));
    let palette = shell.palette();
    view.set_missing_colour(colour_of(palette.born));
    view.set_extra_colour(colour_of(palette.dying));
    view.set_alive_colour(colour_of(palette.alive));
}

fn show_result(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let view = app.global::<ui::Check>();
    let checker = &workbench.checker;
    let generation = checker.generation(&workbench.board);
    view.set_generation(i32::try_from(generation).unwrap_or(i32::MAX));
    let mut caveats: Vec<_> = checker.warnings().iter().map(sentence).collect();
    let (state, verdict, advice) = match checker.outcome() {
        _ if checker.is_working() => {
            (CheckState::Working, message!("Checking…"), SharedString::new())
        }
        None => (
            CheckState::Waiting,
            message!("Is your program right?"),
            text!(
                "Give it the start that you see here, then paste or open what it prints: rows of any two marks, a list of cells, or a pattern file. Several generations in a row are fine."
            ),
        ),
        Some(Err(cause)) => (
            CheckState::Unreadable,
            message!("This could not be checked."),
            one_line(&sentence(cause)),
        ),
        Some(Ok(check)) => {
            caveats.extend(check.caveat().as_ref().map(localised));
            let state = if check.matches() { CheckState::Right } else { CheckState::Wrong };
            (state, check.verdict(), advice(check))
        }
    };
    view.set_state(state);
    view.set_verdict(localised(&verdict));
    view.set_advice(advice);
    view.set_caveats(joined(caveats.iter().map(|caveat| one_line(caveat)), "\n"));
}

fn advice(check: &Check) -> SharedString {
    let Some(advice) = check.advice() else {
        return text!("Every cell is where it should be. Well done!");
    };
    joined([localised(&advice), text!("Point at a cell to see what the rule did there.")], "\n\n")
}
