//! The tabs: favourites, the library and the objects on the board.

use crate::analysis::Coverage;
use crate::window::dialogs;
use crate::window::models::{LastShown, model_of};
use crate::window::phrases::{number, one_line};
use crate::window::shell::{Shell, handler};
use crate::window::ui::{RowAction, Shelf, Shelves, Words};
use crate::window::widgets::pattern_list::{Contents, Item, Query, Rows};
use crate::workbench::Workbench;
use crate::workbench::commands::load::{self, Source, file_name};
use slint::{ComponentHandle, ModelRc, SharedString};
use std::path::PathBuf;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let shelves = app.global::<Shelves>();
    let rows = Rows::new(&app);
    shelves.set_rows(ModelRc::from(rows.clone()));

    let folders = LastShown::new();
    shell.on_change({
        let rows = rows.clone();
        move |shell| {
            show_collections(shell, &folders);
            show_notes(shell);
            show_rows(shell, &rows);
        }
    });
    // A search or another tab changes nothing in the workbench, and so nothing but the rows.
    shelves.on_filtered({
        let rows = rows.clone();
        handler!(shell, move || show_rows(&shell, &rows))
    });
    shelves.on_collection_chosen(handler!(shell, move |index| browse(&shell, index as usize)));
    shelves.on_act(handler!(shell, move |index, action| {
        if let Some(item) = rows.item(index as usize) {
            act_on(&shell, item, action);
        }
    }));
}

/// Turns to a tab, with nothing searched for.
pub fn turn_to(shell: &Shell, shelf: Shelf) {
    shell.app().global::<Shelves>().invoke_show(shelf);
}

/// Turns to a tab, and puts the keyboard in its search field or else in its list.
pub fn focus(shell: &Shell, shelf: Shelf) {
    turn_to(shell, shelf);
    shell.app().global::<Shelves>().invoke_request_focus();
}

/// Searches the favourites if they are shown and there are any, and otherwise the library.
pub fn focus_search(shell: &Rc<Shell>) {
    let shows_favourites = shell.app().global::<Shelves>().get_shown() == Shelf::Favourites;
    let has_favourites = !shell.workbench().library.favourites().is_empty();
    let stays = shows_favourites && has_favourites;
    focus(shell, if stays { Shelf::Favourites } else { Shelf::Library });
}

pub fn browse_next(shell: &Rc<Shell>) {
    let collections = shell.workbench().settings.folders.len() + 1;
    let next = (browsed_collection(&shell.workbench()) + 1) % collections;
    focus(shell, Shelf::Library);
    browse(shell, next);
}

/// Collection 0 is the built-in library, and the user's folders follow it.
fn browse(shell: &Rc<Shell>, collection: usize) {
    shell.act(|workbench| {
        let folders = &workbench.settings.folders;
        let folder = collection.checked_sub(1).and_then(|place| folders.get(place));
        match folder.cloned() {
            Some(folder) => workbench.library.browse(folder, &mut workbench.settings),
            None => workbench.library.browse_built_in(),
        }
    });
}

fn browsed_collection(workbench: &Workbench) -> usize {
    let Some((browsed, _)) = workbench.library.browsed() else { return 0 };
    let place = workbench.settings.folders.iter().position(|folder| folder == browsed);
    place.map_or(0, |place| place + 1)
}

fn act_on(shell: &Rc<Shell>, item: Item, action: RowAction) {
    let stamp = |source| shell.act_on_board(|board| load::stamp_listed(board, source));
    let open = |source| shell.act_on_board(|board| load::open_listed(board, source));
    match (item, action) {
        (Item::Object(tally), _) => shell.act_on_board(|board| board.insight.highlight(tally)),
        (Item::File(entry), RowAction::Rename) => dialogs::description::open(shell, Some(entry)),
        (Item::File(entry), RowAction::Delete) => shell.act(|workbench| {
            workbench.library.delete_favourite(&entry, &mut workbench.saves);
        }),
        (Item::File(entry), RowAction::Stamp) => stamp(Source::File(entry.path.clone())),
        (Item::File(entry), RowAction::Open) => open(Source::File(entry.path.clone())),
        (Item::Classic(classic), RowAction::Stamp) => {
            stamp(Source::BuiltIn(Box::new(classic.stamp())));
        }
        (Item::Classic(classic), _) => open(Source::BuiltIn(Box::new(classic.document()))),
    }
}

fn show_collections(shell: &Shell, folders: &LastShown<Vec<PathBuf>>) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let shelves = app.global::<Shelves>();
    folders.update(workbench.settings.folders.clone(), |folders| {
        let built_in = app.global::<Words>().invoke_built_in();
        let names = folders.iter().map(|folder| one_line(&file_name(folder)));
        shelves.set_collections(model_of([built_in].into_iter().chain(names)));
    });
    shelves.set_collection(browsed_collection(&workbench) as i32);
}

fn show_notes(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let shelves = app.global::<Shelves>();
    shelves.set_has_favourites(!workbench.library.favourites().is_empty());
    shelves.set_objects_note(objects_note(&app.global::<Words>(), &workbench));
}

fn show_rows(shell: &Shell, rows: &Rows) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let shelves = app.global::<Shelves>();
    let contents = match (shelves.get_shown(), workbench.library.browsed()) {
        (Shelf::Favourites, _) => Contents::Files(workbench.library.favourites().clone()),
        (Shelf::Library, Some((_, listing))) => Contents::Files(listing.clone()),
        (Shelf::Library, None) => Contents::Classics,
        (Shelf::Objects, _) => Contents::Objects(workbench.board.insight.inventory().cloned()),
    };
    rows.show(Query {
        contents,
        search: shelves.get_search(),
        highlighted: workbench.board.insight.highlighted().cloned(),
        palette: shell.palette(),
        scale: app.window().scale_factor(),
    });
}

fn objects_note(words: &Words, workbench: &Workbench) -> SharedString {
    let survey = match (
        workbench.board.insight.inventory_of(workbench.board.world()),
        workbench.board.insight.inventory(),
    ) {
        _ if workbench.board.world().pattern().is_empty() => {
            return words.invoke_nothing_to_count();
        }
        (Some(inventory), _) => &inventory.survey,
        (None, _) if !workbench.board.insight.is_counting() => return words.invoke_count_paused(),
        (None, Some(inventory)) if workbench.board.playback.is_running() => &inventory.survey,
        (None, _) => return words.invoke_counting(),
    };
    match survey.coverage {
        Coverage::TooLarge => words.invoke_too_large_to_count(),
        Coverage::UnsupportedRule => words.invoke_rule_has_no_objects(),
        Coverage::Whole if survey.active.is_empty() => words.invoke_all_settled(),
        Coverage::Whole => words.invoke_still_active(number(survey.active.population())),
    }
}
