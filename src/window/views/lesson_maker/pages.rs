//! The pages of the lesson that is being made: their words, their goals and how they run.

use crate::window::prelude::*;
use crate::window::ui::{LessonPages, PageOption, PageOptions, PageRow};
use crate::window::widgets::pattern_rows;
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::challenge::Goal;
use lifeforms_workbench::store::{MAX_GENERATIONS, Page};
use lifeforms_workbench::{PaceInForce, Speed};
use slint::VecModel;
use std::mem::discriminant;

/// The size of a page's picture, in logical pixels.
const PICTURE: [f64; 2] = [96.0, 60.0];
/// The limit to begin from, on a page that has no answer to count.
const FIRST_LIMIT: u32 = 5;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let pages = app.global::<LessonPages>();
    let options = Rc::new(VecModel::default());
    pages.set_options(options.clone().into());
    pages.set_max_number(Goal::MAX_NUMBER as i32);
    pages.set_max_generations(MAX_GENERATIONS as i32);
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let (pages, maker) = (app.global::<LessonPages>(), &workbench.lesson_maker);
        let is_shown = shell.shows(Screen::LessonMaker);
        let look = pattern_rows::look(shell, PICTURE);
        // The fields are made afresh with the view, and must then have the latest words.
        let has_changed = shown.has_changed((maker.arrangement(), look, is_shown));
        if !is_shown {
            return;
        }
        let all = || maker.draft().pages.iter().enumerate();
        update_rows(
            &options,
            Vec::from_iter(all().map(|(at, page)| options_of(page, at, &workbench))),
        );
        if has_changed {
            let goals = Goal::KINDS.map(|goal| localised(&goal.name()));
            pages.set_goals(plain_items([text!("No goal: just watch")].into_iter().chain(goals)));
            pages.set_speeds(plain_items(
                (0..=Speed::LAST_STOP).map(Speed::at_stop).map(phrases::speed),
            ));
            pages.set_rows(model_of(all().map(|(at, page)| row(page, maker.notes_of(at), &look))));
        }
    });

    pages.on_words_edited(handler!(shell, move |index, heading, caption| {
        let page = shell.workbench().lesson_maker.draft().pages.get(index as usize).cloned();
        let Some(stored) = page.map(|page| page.document.comments) else { return };
        let caption = phrases::unless_unchanged(caption, phrases::prose(&stored), &stored);
        let heading = heading.into();
        shell.run_now(Command::SetPageWords { page: index as usize, heading, caption });
    }));
    pages.on_hint_edited(handler!(shell, move |index, hint| {
        shell.run_now(Command::SetPageHint(index as usize, hint.into()));
    }));
    pages.on_option_set(handler!(shell, move |index, option, value| {
        let command = command_for(&shell.workbench(), index as usize, option, value);
        command.into_iter().for_each(|command| shell.run_now(command));
    }));
    pages.on_solved_in_play(handler!(shell, move |index| {
        shell.run(Command::SolvePageInPlay(index as usize));
    }));
    pages.on_answer_taken(handler!(shell, move |index| {
        shell.run(Command::TakePageAnswer(index as usize));
    }));
    pages.on_moved_down(handler!(shell, move |index| {
        shell.run_now(Command::MovePageDown(index as usize));
    }));
    pages.on_removed(handler!(shell, move |index| {
        shell.run_now(Command::RemovePage(index as usize));
    }));
}

fn command_for(
    workbench: &Workbench,
    index: usize,
    option: PageOption,
    value: i32,
) -> Option<Command> {
    let page = workbench.lesson_maker.draft().pages.get(index)?;
    let (number, is_on) = (value.unsigned_abs(), value != 0);
    let old = page.pace.in_force(&workbench.settings);
    let paced = |pace: PaceInForce| Command::SetPagePace(index, pace.into());
    Some(match option {
        PageOption::Goal => {
            let place = (number as usize).checked_sub(1);
            let goal = place.and_then(|place| Goal::KINDS.get(place).copied());
            // Choosing the goal that it has must not put its number back.
            if goal_place(page) == value {
                return None;
            }
            Command::SetPageGoal(index, goal.map(|it| workbench.lesson_maker.suited_to(index, it)))
        }
        PageOption::Number => {
            Command::SetPageGoal(index, Some(page.challenge.as_ref()?.goal.with_number(number)))
        }
        PageOption::LimitsCells => {
            let answer = page.challenge.as_ref()?.solution.as_ref();
            let cells = answer.and_then(|it| it.population().try_into().ok());
            Command::LimitPageCells(index, is_on.then_some(cells.unwrap_or(FIRST_LIMIT)))
        }
        PageOption::MaxCells => Command::LimitPageCells(index, Some(number)),
        PageOption::HidesCells => Command::HidePageCells(index, is_on),
        PageOption::Speed => paced(PaceInForce { speed: Speed::at_stop(number as usize), ..old }),
        PageOption::Generations => paced(PaceInForce { generations: number, ..old }),
        PageOption::KeepsRunning => paced(PaceInForce { keep_running: is_on, ..old }),
        PageOption::Explains => paced(PaceInForce { explain: is_on, ..old }),
    })
}

/// In the list of goals, whose first is none.
fn goal_place(page: &Page) -> i32 {
    let kind = page.challenge.as_ref().map(|it| discriminant(&it.goal));
    Goal::KINDS.iter().position(|it| Some(discriminant(it)) == kind).map_or(0, |at| at as i32 + 1)
}

fn row(page: &Page, notes: &str, look: &ThumbnailLook) -> PageRow {
    let document = &page.document;
    PageRow {
        heading: phrases::name(&document.name, &document.comments),
        caption: phrases::prose(&document.comments),
        notes: phrases::prose(notes),
        game: phrases::game(document.world.rule()),
        picture: image_of(&look.draw(&page.as_drawn())),
    }
}

fn options_of(page: &Page, index: usize, workbench: &Workbench) -> PageOptions {
    let pace = page.pace.in_force(&workbench.settings);
    let length = match pace.keep_running {
        true => text!("Keeps running"),
        false => text!("{n} generation" | "{n} generations" % pace.generations),
    };
    let explains = pace.explain.then(|| text!("Explain"));
    let watched = PageOptions {
        pace: joined([length, phrases::speed(pace.speed)].into_iter().chain(explains), " · "),
        speed: pace.speed.stop() as i32,
        generations: pace.generations as i32,
        keeps_running: pace.keep_running,
        explains: pace.explain,
        ..PageOptions::default()
    };
    let Some(challenge) = &page.challenge else { return watched };
    let words = |message: Option<Message>| message.as_ref().map(localised).unwrap_or_default();
    let goal = challenge.goal;
    PageOptions {
        goal: goal_place(page),
        task: phrases::sentences([localised(&goal.message()), words(challenge.limits())]),
        hint: phrases::prose(&challenge.hint),
        doubt: words(workbench.lesson_maker.doubt_about(index)),
        number_name: words(goal.number_name()),
        number: goal.number().unwrap_or(0) as i32,
        can_limit_cells: challenge.piece.is_none() && !matches!(goal, Goal::Predict { .. }),
        max_cells: challenge.max_cells.map_or(0, |most| most.try_into().unwrap_or(i32::MAX)),
        answer: match &challenge.solution {
            _ if matches!(goal, Goal::Predict { .. }) => "".into(),
            Some(cells) => text!(
                "The key has your {n} cell." | "The key has your {n} cells." % cells.population()
            ),
            None => text!("The key has no answer yet."),
        },
        can_hide_cells: page.can_hide_cells(),
        hides_cells: page.hides_cells(),
        ..watched
    }
}
