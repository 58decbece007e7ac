//! The tabs under the form: favourites, the objects on the board, and its notes.

use crate::window::dialogs;
use crate::window::prelude::*;
use crate::window::ui::{Naming, RowAction, Tab, Tabs};
use crate::window::widgets::pattern_rows::{self, Objects, Rows, Same};
use crate::window::widgets::reader::Notes;
use lifeforms_analysis::{Coverage, Tally};
use lifeforms_workbench::{Listed, Notice};
use slint::Model;

/// The size of a favourite's picture, in logical pixels.
const TILE: [f64; 2] = [58.0; 2];

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let tabs = app.global::<Tabs>();
    let favourites = connect_favourites(shell);
    let objects = connect_objects(shell);
    connect_notes(shell);
    follow_game(shell);
    tabs.on_chosen(handler!(shell, move |tab| turn_to(&shell, tab)));
    tabs.on_act(handler!(shell, move |index, action| {
        let shown = shell.app().global::<Tabs>().get_shown();
        if let (Tab::Favourites, Some(favourite)) = (shown, favourites.item(index)) {
            dialogs::pattern::act_on(&shell, favourite, action);
        } else if let (Tab::Objects, Some(objects)) = (shown, objects.item(index)) {
            act_on_objects(&shell, objects.tally, action);
        }
    }));
}

pub fn turn_to(shell: &Rc<Shell>, tab: Tab) {
    let app = shell.app();
    app.global::<Tabs>().set_shown(tab);
    app.global::<Naming>().set_is_shown(false);
    if shell.workbench().scripting.is_report_shown {
        _ = shell.execute(Command::ToggleScriptOutput);
    }
    note_whether_objects_are_hidden(shell);
    shell.refresh();
}

/// Lenia's sliders come forward with the game. They take the place of the objects, which it lacks.
fn follow_game(shell: &Shell) {
    let was_lenia = LastSeen::new();
    shell.on_change(move |shell| {
        was_lenia.update(shell.workbench().board.is_lenia(), |&is_lenia| {
            let app = shell.app();
            if is_lenia && !app.global::<Naming>().get_is_shown() {
                app.global::<Tabs>().set_shown(Tab::Lenia);
            } else if is_shown(shell, Tab::Lenia) {
                app.global::<Tabs>().set_shown(Tab::Favourites);
            }
        });
    });
}

/// Their thorough count is worth its seconds only to someone who sees it.
fn note_whether_objects_are_hidden(shell: &Shell) {
    let is_hidden = !is_shown(shell, Tab::Objects);
    shell.change(|workbench| workbench.board.insight.is_list_hidden = is_hidden);
}

/// Turns to a tab, and puts the keyboard in it unless it is empty.
pub fn focus(shell: &Rc<Shell>, tab: Tab) {
    turn_to(shell, tab);
    let app = shell.app();
    let tabs = app.global::<Tabs>();
    tabs.set_wants_focus(match tabs.get_shown() {
        Tab::Favourites => tabs.get_favourites().row_count() > 0,
        Tab::Objects => tabs.get_objects().row_count() > 0,
        Tab::Lenia => false,
        Tab::Notes => true,
    });
}

fn is_shown(shell: &Shell, tab: Tab) -> bool {
    shell.app().global::<Tabs>().get_shown() == tab
}

fn connect_favourites(shell: &Shell) -> Rc<Rows<Listed>> {
    let rows = Rows::new();
    shell.app().global::<Tabs>().set_favourites(rows.model());
    let (filled, shown) = (rows.clone(), LastShown::new());
    shell.on_change(move |shell| {
        let listing = Same(shell.workbench().library.favourites().clone());
        shown.update((listing, pattern_rows::look(shell, TILE)), |(Same(listing), look)| {
            filled.show(listing.iter().cloned().map(Listed::File).collect(), *look);
        });
    });
    rows
}

fn connect_objects(shell: &Shell) -> Rc<Rows<Objects>> {
    let rows = Rows::new();
    shell.app().global::<Tabs>().set_objects(rows.model());
    let (filled, shown) = (rows.clone(), LastShown::new());
    shell.on_change(move |shell| {
        note_whether_objects_are_hidden(shell);
        if !is_shown(shell, Tab::Objects) {
            return;
        }
        let (app, workbench) = (shell.app(), shell.workbench());
        app.global::<Tabs>().set_objects_note(objects_note(&workbench));
        let insight = &workbench.board.insight;
        let tallies = insight.inventory().map(|inventory| inventory.tallies.clone());
        let look = pattern_rows::look(shell, pattern_rows::SMALL);
        shown.update((tallies, insight.highlighted().cloned(), look), |_| {
            filled.show(objects_of(&workbench), look);
        });
    });
    rows
}

fn objects_of(workbench: &Workbench) -> Vec<Objects> {
    let insight = &workbench.board.insight;
    let Some(inventory) = insight.inventory() else { return Vec::new() };
    let objects = |tally: &Tally| Objects {
        inventory: inventory.clone(),
        tally: tally.clone(),
        is_highlighted: insight.highlighted().is_some_and(|it| it.is_same_kind(tally)),
    };
    inventory.tallies.iter().map(objects).collect()
}

fn act_on_objects(shell: &Rc<Shell>, tally: Tally, action: RowAction) {
    if action != RowAction::CopyCode {
        return shell.run(Command::Highlight(tally));
    }
    if tally.apgcode.is_empty() {
        shell.notify(Notice::brief(message!("This object is too large to have an apgcode.")));
    } else {
        dialogs::identify::copy_apgcode(shell, tally.apgcode);
    }
}

fn connect_notes(shell: &Shell) {
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if !is_shown(shell, Tab::Notes) {
            return;
        }
        let (app, workbench) = (shell.app(), shell.workbench());
        let tabs = app.global::<Tabs>();
        let document = workbench.board.document();
        if !workbench.board.has_notes() {
            return tabs.set_shown(Tab::Favourites);
        }
        shown.update(Notes::new(&document.author, &document.comments), |notes| {
            tabs.set_notes(notes.paragraphs());
        });
    });
}

fn objects_note(workbench: &Workbench) -> SharedString {
    let (world, insight) = (workbench.board.world(), &workbench.board.insight);
    let inventory = match (insight.inventory_of(world), insight.inventory()) {
        _ if world.pattern().is_empty() => {
            return text!("Draw something, and its objects are listed here.");
        }
        (Some(inventory), _) => inventory,
        (None, _) if !insight.is_counting() => {
            return text!("The count goes on when the run stops.");
        }
        (None, Some(inventory)) if workbench.board.playback.is_running() => inventory,
        (None, _) => return text!("Counting…"),
    };
    let survey = &inventory.survey;
    let active = survey.active.population();
    let has_settled = insight.forecast().is_some_and(|it| it.has_settled_by(world.generation()));
    match survey.coverage {
        Coverage::TooLarge => text!("This board is too large to count."),
        Coverage::UnsupportedRule => {
            text!("Objects are only told apart in Life-like, Generations and hexagonal games.")
        }
        Coverage::Walls => text!("Objects are not told apart on a board with walls."),
        Coverage::Whole if survey.active.is_empty() && (survey.is_settled || has_settled) => {
            text!("Everything has settled. Choose a row to find it.")
        }
        Coverage::Whole if survey.active.is_empty() => text!("Choose a row to find it."),
        Coverage::Whole if inventory.is_partial => {
            text!("Still looking at {n} cell…" | "Still looking at {n} cells…" % active)
        }
        Coverage::Whole if has_settled => {
            text!("{0} cells repeat too slowly to be told apart.", grouped(active))
        }
        Coverage::Whole => text!("Still active: {n} cell." | "Still active: {n} cells." % active),
    }
}
