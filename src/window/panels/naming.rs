//! Saving a favourite: its name, and after a run the choice of what to keep.

use crate::window::prelude::*;
use crate::window::ui::{Naming, Tab, Tabs, Version};
use crate::window::widgets::pattern_rows;
use lifeforms_analysis::Ending;
use lifeforms_workbench::{Board, Inventory, Keep, Notice, has_left_start};
use std::cell::RefCell;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let naming = app.global::<Naming>();
    naming.on_chosen(handler!(shell, move |drawing| {
        choose(&shell, if drawing { Keep::AsDrawn } else { Keep::AsNow });
    }));
    naming.on_saved(handler!(shell, move || save(&shell)));
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if shell.app().global::<Naming>().get_is_shown() {
            let revision = shell.workbench().board.history.revision();
            shown.update((revision, shell.palette()), |_| show_versions(shell));
        }
    });
    follow_language(shell);
}

/// A suggested name that the user has left alone is suggested again in a new language.
fn follow_language(shell: &Shell) {
    let (suggested, language) = (RefCell::new(SharedString::new()), LastShown::new());
    shell.on_change(move |shell| {
        let app = shell.app();
        let (naming, is_new) = (app.global::<Naming>(), language.has_changed(()));
        if !naming.get_is_shown() {
            return;
        }
        let name = suggestion(shell, chosen(shell)).name;
        if suggested.replace(name.clone()) == naming.get_name() && is_new {
            naming.set_name(name);
        }
    });
}

/// Shows the field for a new favourite's name, unless there is nothing to save.
pub fn open(shell: &Rc<Shell>) {
    // "As it is now" should be what the user sees.
    _ = shell.execute(Command::Stop);
    let usual = Keep::usual(&shell.workbench().board);
    let Some(keep) = usual else {
        return shell.notify(Notice::nothing_to_save());
    };
    let app = shell.app();
    let naming = app.global::<Naming>();
    app.global::<Tabs>().set_shown(Tab::Favourites);
    naming.set_keeps_drawing(keep == Keep::AsDrawn);
    naming.set_name(suggestion(shell, keep).name);
    naming.set_is_shown(true);
    shell.refresh();
}

pub fn close(shell: &Shell) {
    shell.app().global::<Naming>().set_is_shown(false);
}

fn chosen(shell: &Shell) -> Keep {
    if shell.app().global::<Naming>().get_keeps_drawing() { Keep::AsDrawn } else { Keep::AsNow }
}

fn choose(shell: &Shell, keep: Keep) {
    if !Keep::choices(&shell.workbench().board).contains(&keep) {
        return;
    }
    let app = shell.app();
    let naming = app.global::<Naming>();
    if naming.get_name() == suggestion(shell, chosen(shell)).name {
        naming.set_name(suggestion(shell, keep).name);
    }
    naming.set_keeps_drawing(keep == Keep::AsDrawn);
}

fn show_versions(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let naming = app.global::<Naming>();
    let look = pattern_rows::look(shell, pattern_rows::SMALL);
    let version = |keep: Keep| {
        let world = keep.world(&workbench.board);
        Version {
            thumbnail: image_of(&look.draw(&world)),
            detail: text!("{n} cell" | "{n} cells" % world.population()),
            has_cells: !world.pattern().is_empty(),
        }
    };
    naming.set_has_choice(has_left_start(&workbench.board));
    naming.set_as_drawn(version(Keep::AsDrawn));
    naming.set_as_now(version(Keep::AsNow));
    // The user can still draw on the board, and so empty what was chosen.
    if let [only] = Keep::choices(&workbench.board)[..] {
        naming.set_keeps_drawing(only == Keep::AsDrawn);
    }
}

fn save(shell: &Rc<Shell>) {
    let keep = chosen(shell);
    let Suggestion { name, notes } = suggestion(shell, keep);
    let typed = shell.app().global::<Naming>().get_name();
    let is_suggested = typed.trim().is_empty() || typed == name;
    let stored = shell.workbench().board.document().clone();
    // A built-in pattern is stored in English, and shown in whatever language is chosen later.
    let is_stored_name = is_suggested && name == phrases::name(&stored.name, &stored.comments);
    let name = if is_stored_name {
        stored.name.into()
    } else if is_suggested {
        name
    } else {
        typed
    };
    close(shell);
    shell.run(Command::SaveFavourite { keep, name: name.into(), notes: notes.into() });
}

struct Suggestion {
    name: SharedString,
    notes: SharedString,
}

/// The board's own name and notes if it has any, and otherwise what is known about it.
fn suggestion(shell: &Shell, keep: Keep) -> Suggestion {
    let workbench = shell.workbench();
    let board = &workbench.board;
    let generation = keep.world(board).generation();
    let (inventory, forecast) = known_about(board, generation);
    let contents = inventory.map(contents).unwrap_or_default();
    let document = board.document();
    let name = match (inventory.and_then(|inventory| inventory.name), forecast) {
        _ if !document.name.is_empty() => phrases::board_name(board),
        (Some(name), _) => translated(name),
        (
            _,
            Some(Ending::DiesOut { generation: end } | Ending::Settles { generation: end, .. }),
        ) if end.saturating_sub(generation) > 1 => localised(&lifespan_name(end - generation)),
        _ if contents.is_empty() => text!("My pattern"),
        _ => contents.clone(),
    };
    if !document.comments.is_empty() {
        return Suggestion { name, notes: document.comments.as_str().into() };
    }
    let contents = Some(contents).filter(|contents| *contents != name);
    let future = forecast.map(|forecast| phrases::forecast(forecast, generation));
    let parts = contents.into_iter().chain(future).filter(|part| !part.is_empty());
    let notes = parts.reduce(|first, second| text!("{0}. {1}", *first, *second));
    Suggestion { name, notes: notes.unwrap_or_default() }
}

fn lifespan_name(generations: u64) -> Message {
    message!("Lives for {0} generations", grouped(generations))
}

/// Whether a name is the one that is suggested for a board's lifespan.
pub fn tells_forecast(name: &str) -> bool {
    let letters = |text: &str| String::from_iter(text.chars().filter(|it| it.is_alphabetic()));
    let lifespan = lifespan_name(0);
    [letters(&localised(&lifespan)), letters(&lifespan.to_string())].contains(&letters(name))
}

/// The settled objects and the forecast, as far as they hold for the board at a generation.
fn known_about(board: &Board, generation: u64) -> (Option<&Inventory>, Option<&Ending>) {
    let counted = board.insight.inventory_of(board.world());
    let inventory = counted.map(|it| &**it).filter(|it| it.survey.active.is_empty());
    if generation == board.world().generation() {
        return (inventory, board.insight.forecast());
    }
    let forecast = board.insight.forecast_from(generation);
    // Only what has repeated from the start has the same objects there as now.
    let repeats = matches!(forecast, Some(Ending::Repeats(_)));
    (inventory.filter(|_| repeats), forecast)
}

/// "Block", or "4 × Blinker, 1 × Block".
fn contents(inventory: &Inventory) -> SharedString {
    match &inventory.tallies[..] {
        [only] if only.count == 1 => phrases::title(only.name, only.kind),
        tallies => phrases::with_commas(tallies.iter().take(3).map(phrases::tally)),
    }
}
