//! The lists that show what an answer is held against, and correct it.
//!
//! The first item of each leaves it to be worked out, and says what it was found to be.

use crate::window::dialogs::{games, modal, world};
use crate::window::prelude::*;
use crate::window::ui::{DropdownItem, SetUp};
use crate::window::widgets::game_list;
use lifeforms_core::rule::place_among_games;
use lifeforms_core::{GAMES, MAX_SIDE, narrowed};
use lifeforms_workbench::{Checker, Correction, Start};

const STARTS: [Start; 3] = [Start::Drawing, Start::FirstBoard, Start::TestBoard];
const WRAPS: [bool; 2] = [false, true];
const PLANE: (u32, u32) = (0, 0);

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<SetUp>();
    let listed = LastShown::new();
    shell.on_change(move |shell| {
        if shell.shows(Screen::Check) {
            let (app, workbench) = (shell.app(), shell.workbench());
            let (view, checker) = (app.global::<SetUp>(), &workbench.checker);
            let source = (automatic_titles(checker), sizes(checker));
            listed.update(source, |(automatic, sizes)| show_lists(&view, automatic, sizes));
            show_choices(&view, checker);
        }
    });
    view.on_start_chosen(handler!(shell, move |index| {
        shell.run(Command::Correct(Correction::Start(chosen(&STARTS, index).copied())));
    }));
    view.on_game_chosen(handler!(shell, move |index| {
        let rule = chosen(GAMES, index).map(|game| game.rule());
        let correct = |rule| Command::Correct(Correction::Game(rule));
        if rule.is_some() || index == 0 {
            return shell.run(correct(rule));
        }
        let present = shell.workbench().checker.start().rule().clone();
        games::open(&shell, &present, move |rule| correct(Some(rule)));
    }));
    view.on_edge_chosen(handler!(shell, move |index| {
        shell.run(Command::Correct(Correction::Wraps(chosen(&WRAPS, index).copied())));
    }));
    view.on_size_chosen(handler!(shell, move |index| {
        let size = chosen(&sizes(&shell.workbench().checker), index).map(|&size| size.into());
        if size.is_none() && index > 0 {
            return ask_for_size(&shell);
        }
        shell.run(Command::Correct(Correction::Size(size)));
    }));
    view.on_generation_edited(handler!(shell, move |generation| {
        shell.run(Command::Correct(Correction::Generation(generation.unsigned_abs().into())));
    }));
}

fn chosen<T>(choices: &[T], index: i32) -> Option<&T> {
    choices.get(usize::try_from(index - 1).ok()?)
}

/// Those on offer, before the item that asks for another.
fn sizes(checker: &Checker) -> Vec<(u32, u32)> {
    let mut sizes = vec![present_size(checker), PLANE];
    sizes.dedup();
    sizes
}

/// The one that was chosen, or else that of the board on show or of a class's first answer.
fn present_size(checker: &Checker) -> (u32, u32) {
    let class = checker.gradebook.class().and_then(Result::ok);
    let mut rows = class.filter(|_| checker.is_showing_table()).into_iter().flat_map(|it| &it.rows);
    let first = rows.find_map(|row| Some(&row.check()?.start));
    checker.choices().setup.size.unwrap_or(first.unwrap_or(checker.start()).topology().size())
}

fn start_name(start: Start) -> SharedString {
    match start {
        Start::Drawing => text!("Play's board"),
        Start::FirstBoard => text!("The first board"),
        Start::TestBoard => text!("The test board"),
    }
}

fn edges_name(wraps: bool) -> SharedString {
    if wraps { text!("Edges wrap") } else { text!("Flat edges") }
}

fn size_name(size: (u32, u32)) -> SharedString {
    let [width, height] = [size.0, size.1].map(phrases::side);
    if size == PLANE { text!("Infinite") } else { text!("{0} × {1}", width, height) }
}

/// For the start, the game, the edges and the size.
fn automatic_titles(checker: &Checker) -> [SharedString; 4] {
    let (choices, start) = (checker.choices(), checker.start());
    let is_of_one_board = !checker.is_showing_table();
    let title = |is_open: bool, found: SharedString, any: SharedString| {
        if is_open && is_of_one_board { text!("{0} (auto)", *found) } else { any }
    };
    let topology = start.topology();
    let edges =
        if topology.is_infinite() { text!("No edges") } else { edges_name(topology.wraps()) };
    [
        title(choices.start.is_none(), start_name(checker.source_of_start()), text!("Automatic")),
        title(choices.setup.rule.is_none(), phrases::game(start.rule()), text!("Game: auto")),
        title(choices.setup.wraps.is_none(), edges, text!("Edges: auto")),
        title(choices.setup.size.is_none(), size_name(topology.size()), text!("Size: auto")),
    ]
}

fn show_lists(view: &SetUp, automatic: &[SharedString; 4], sizes: &[(u32, u32)]) {
    let item = |title| DropdownItem { title, ..DropdownItem::default() };
    let list = |automatic: &SharedString, mut items: Vec<DropdownItem>| {
        items[0].has_divider = true;
        model_of([item(automatic.clone())].into_iter().chain(items))
    };
    let notes = [
        text!("The drawing in Play, with its game and its world"),
        text!("The first that the output shows"),
        text!("The one that the Test board page gives"),
    ];
    let start_item = |(start, note)| DropdownItem { note, ..item(start_name(start)) };
    let size_items = sizes.iter().map(|&size| item(size_name(size)));
    let [start, game, edges, size] = automatic;
    view.set_starts(list(start, STARTS.into_iter().zip(notes).map(start_item).collect()));
    view.set_games(list(game, game_list::items(&[])));
    view.set_edges(list(edges, WRAPS.map(edges_name).map(item).into()));
    view.set_sizes(list(size, size_items.chain([dialog_item(text!("Another size…"))]).collect()));
}

fn show_choices(view: &SetUp, checker: &Checker) {
    let choices = checker.choices();
    let index = |place: Option<usize>| place.map_or(0, |place| place as i32 + 1);
    view.set_start(index(STARTS.iter().position(|&start| choices.start == Some(start))));
    view.set_game(index(choices.setup.rule.as_ref().and_then(place_among_games)));
    view.set_edge(index(choices.setup.wraps.map(usize::from)));
    view.set_size(index(choices.setup.size.map(|_| 0)));
    view.set_generation(i32::try_from(checker.generation()).unwrap_or(i32::MAX));
}

/// Reads a size as the list shows it, such as `1,200 × 800`.
fn read_size(typed: &str) -> Option<(u32, u32)> {
    let side = |text: &str| world::parse_side(text).filter(|&cells| cells > 0);
    let typed = narrowed(typed);
    let (width, height) = typed.split_once(['x', 'X', '×'])?;
    side(width).zip(side(height))
}

fn ask_for_size(shell: &Rc<Shell>) {
    let (width, height) = present_size(&shell.workbench().checker);
    let present = if width == 0 { String::new() } else { format!("{width} × {height}") };
    let question =
        || modal::question(text!("World size"), text!("Width × height"), "check-own-size");
    modal::prompt(shell, question, message!("Set"), present, |_, typed| {
        let help = text!("Type a size like 20x15, with sides up to {0}.", grouped(MAX_SIDE));
        let size = read_size(typed).ok_or(help.clone())?;
        Ok(modal::answer(help, Command::Correct(Correction::Size(Some(size.into())))))
    });
}
