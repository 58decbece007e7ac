//! The tabs: favourites, the library and the objects on the board.

use super::convert::changed_list;
use super::dialogs;
use super::phrases::{self, number, one_line};
use super::rows::{Basis, Item, Stock};
use super::shell::{Shell, handler};
use super::ui::{RowAction, Shelf, Shelves, Words};
use crate::analysis::Coverage;
use crate::workbench::{Source, Workbench, file_name};
use slint::{ComponentHandle, ModelRc, SharedString};
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let shelves = app.global::<Shelves>();
    shelves.set_rows(ModelRc::from(shell.rows.clone()));
    shelves.on_filtered(handler!(shell, move || shell.act_now(|_| {})));
    shelves.on_collection_chosen(handler!(shell, move |index| {
        let place = (index as usize).checked_sub(1);
        shell.act(|workbench| {
            workbench.browse(place.and_then(|place| workbench.settings.folders.get(place).cloned()))
        });
    }));
    shelves.on_act(handler!(shell, move |index, action| {
        let item = shell.rows.item(index as usize);
        item.into_iter().for_each(|item| act(&shell, item, action));
    }));
    shelves.on_named(handler!(shell, move || {
        let app = shell.app();
        let (suggested, notes) = phrases::suggestion(&app.global::<Words>(), &shell.workbench());
        let name = Some(app.global::<Shelves>().get_name())
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(suggested);
        stop_naming(&shell);
        shell.act(|workbench| workbench.save_favourite(name.into(), notes.into()));
    }));
}

fn act(shell: &Rc<Shell>, item: Item, action: RowAction) {
    let source = match (item, action) {
        (Item::Object(tally), _) => return shell.act(|workbench| workbench.highlight(tally)),
        (Item::File(entry), RowAction::Rename) => {
            return dialogs::ask_for_description(shell, Some(entry));
        }
        (Item::File(entry), RowAction::Delete) => {
            return shell.act(|workbench| {
                workbench.delete_favourite(entry.path.clone(), entry.title.clone())
            });
        }
        (Item::File(entry), _) => Source::File(entry.path.clone()),
        (Item::Classic(classic), RowAction::Stamp) => Source::BuiltIn(Box::new(classic.stamp())),
        (Item::Classic(classic), _) => Source::BuiltIn(Box::new(classic.document())),
    };
    shell.act(|workbench| {
        if action == RowAction::Stamp {
            workbench.stamp_listed(source)
        } else {
            workbench.open_listed(source)
        }
    });
}

pub fn ask_for_name(shell: &Rc<Shell>) {
    let app = shell.app();
    let shelves = app.global::<Shelves>();
    shelves.invoke_show(Shelf::Favourites);
    shelves.set_name(phrases::suggestion(&app.global::<Words>(), &shell.workbench()).0);
    shelves.set_is_naming(true);
}

pub fn stop_naming(shell: &Shell) {
    shell.app().global::<Shelves>().set_is_naming(false);
}

pub fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (shelves, words, folders) =
        (app.global::<Shelves>(), app.global::<Words>(), &workbench.settings.folders);
    let names = folders.iter().map(|folder| one_line(&file_name(folder)));
    if let Some(list) = changed_list(
        &shelves.get_collections(),
        [words.invoke_built_in()].into_iter().chain(names).collect(),
    ) {
        shelves.set_collections(list);
    }
    let browsed = workbench.browsed();
    shelves.set_collection(
        browsed
            .and_then(|(browsed, _)| folders.iter().position(|f| f == browsed))
            .map_or(0, |place| place as i32 + 1),
    );
    shelves.set_has_favourites(!workbench.favourites().is_empty());
    shelves.set_objects_note(objects_note(&words, &workbench));

    let stock = match shelves.get_shown() {
        Shelf::Favourites => Stock::Files(workbench.favourites().clone()),
        Shelf::Library => {
            browsed.map_or(Stock::Classics, |(_, listing)| Stock::Files(listing.clone()))
        }
        Shelf::Objects => Stock::Objects(workbench.inventory().cloned()),
    };
    let (search, highlighted) = (shelves.get_search(), workbench.highlighted().cloned());
    let basis = Basis {
        stock,
        search,
        highlighted,
        palette: shell.palette(),
        scale: app.window().scale_factor(),
    };
    shell.rows.rest_on(basis, &words);
}

fn objects_note(words: &Words, workbench: &Workbench) -> SharedString {
    let survey = match (workbench.present_inventory(), workbench.inventory()) {
        _ if workbench.world().pattern().is_empty() => return words.invoke_nothing_to_count(),
        (Some(inventory), _) => &inventory.survey,
        (None, _) if !workbench.is_counting() => return words.invoke_count_paused(),
        (None, Some(inventory)) if workbench.is_running() => &inventory.survey,
        (None, _) => return words.invoke_counting(),
    };
    match survey.coverage {
        Coverage::TooLarge => words.invoke_too_large_to_count(),
        Coverage::UnsupportedRule => words.invoke_rule_has_no_objects(),
        Coverage::Whole if survey.active.is_empty() => words.invoke_all_settled(),
        Coverage::Whole => words.invoke_still_active(number(survey.active.population())),
    }
}
