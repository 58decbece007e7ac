//! The first page of Help. Its keys come from the table.
//!
//! A topic explains a few commands together, for as long as they have their usual keys. A command
//! with a key that no topic explains is listed under its own name.

use super::entry::{Entry, Table};
use super::keys::CONTROL;
use crate::window::prelude::*;
use lifeforms_manual::{Page, Term, TermList};

pub struct Section {
    title: Message,
    pub topics: Vec<Topic>,
}

pub struct Topic {
    /// A game or a gesture, which is shown before any keys.
    term: Option<Message>,
    /// The commands whose keys are shown.
    pub commands: Vec<&'static str>,
    /// A command that the meaning mentions, whose key is one of those with Shift.
    pub shifted: Option<&'static str>,
    meaning: Message,
}

fn keys(commands: &[&'static str], meaning: Message) -> Topic {
    Topic { term: None, commands: commands.to_vec(), shifted: None, meaning }
}

fn term(term: Message, meaning: Message) -> Topic {
    Topic { term: Some(term), ..keys(&[], meaning) }
}

impl Topic {
    fn with_shift(self, command: &'static str) -> Self {
        Self { shifted: Some(command), ..self }
    }

    fn explains(&self, command: &str) -> bool {
        self.commands.contains(&command) || self.shifted == Some(command)
    }

    /// Its words may name any of its commands' usual keys.
    fn is_true_of(&self, table: &Table) -> bool {
        let mut entries = self.commands.iter().chain(&self.shifted).filter_map(|id| table.find(id));
        entries.all(|entry| entry.usual_keys.iter().all(|keys| entry.keys.contains(keys)))
    }

    fn shown(&self, table: &Table) -> Term {
        let labels = self.commands.iter().filter_map(|id| table.find(id)?.key_label());
        let terms: Vec<_> = self.term.iter().map(localised).chain(labels).collect();
        Term { term: listed(&terms).into(), meaning: localised(&self.meaning).into() }
    }
}

/// "Ctrl+B, Ctrl+U". A longer list names shared modifiers once: "Ctrl+A, X, C, V".
fn listed(terms: &[SharedString]) -> SharedString {
    let Some((first, others)) = terms.split_first() else { return SharedString::new() };
    let modifiers = &first[..first.rfind('+').map_or(0, |plus| plus + 1)];
    let is_shortened = others.len() > 1 && others.iter().all(|term| term.starts_with(modifiers));
    let skipped = if is_shortened { modifiers.len() } else { 0 };
    let mut parts = vec![first.as_str()];
    parts.extend(others.iter().map(|term| &term[skipped..]));
    phrases::with_commas(parts.into_iter().map(SharedString::from))
}

/// An entry under its own name, with all its keys.
fn plain_topic(entry: &Entry) -> Topic {
    term(Message::Verbatim(entry.all_key_labels().into()), entry.name.clone())
}

pub fn page(table: &Table) -> Page {
    let opening = text!(
        "In Life and its relatives, every cell has eight neighbours. In each generation, all cells \
         count their living neighbours at once, and the game says who is born and who survives."
    );
    Page::of_terms(&text!("Games and keys"), &opening, sections(table))
}

pub fn sections(table: &Table) -> Vec<TermList> {
    let mut sections = written_sections();
    for section in &mut sections {
        section.topics.retain(|topic| topic.is_true_of(table));
    }
    let is_explained = |id: &str| {
        sections.iter().flat_map(|section| &section.topics).any(|topic| topic.explains(id))
    };
    let (changed, usual): (Vec<_>, Vec<_>) = (table.entries())
        .filter(|entry| !entry.keys.is_empty())
        .partition(|entry| entry.keys != entry.usual_keys);
    let others = usual.into_iter().filter(|entry| !is_explained(&entry.id));
    let mut others = Vec::from_iter(others.map(plain_topic));
    if !changed.is_empty() {
        let topics = changed.into_iter().map(plain_topic).collect();
        sections.insert(1, Section { title: message!("Keys that you have chosen"), topics });
    }
    if !cfg!(target_os = "macos") {
        let meaning = message!("Open the menus. Alt with a menu's first letter opens that one");
        others.insert(0, term(message!("F10, Alt"), meaning));
    }
    sections.push(Section { title: message!("Other keys"), topics: others });
    let shown = |section: &Section| TermList {
        title: localised(&section.title).into(),
        terms: section.topics.iter().map(|topic| topic.shown(table)).collect(),
    };
    sections.iter().filter(|section| !section.topics.is_empty()).map(shown).collect()
}

pub fn written_sections() -> Vec<Section> {
    vec![
        Section { title: message!("Games"), topics: games() },
        Section { title: message!("Running"), topics: running() },
        Section { title: message!("Drawing"), topics: drawing() },
        Section { title: message!("Building"), topics: building() },
        Section { title: message!("Looking"), topics: looking() },
        Section { title: message!("Patterns"), topics: patterns() },
    ]
}

fn games() -> Vec<Topic> {
    vec![
        term(
            message!("Life"),
            message!(
                "Born with 3 neighbours, survives with 2 or 3. Shapes settle, blink \
                 and glide."
            ),
        ),
        term(
            message!("Seeds"),
            message!("Born with 2, and never survives. Almost anything explodes."),
        ),
        term(
            message!("High Life"),
            message!("Like Life, but also born with 6. One small shape copies itself."),
        ),
        term(
            message!("Life Without Death"),
            message!("Born with 3, and never dies. Blots spread and shoot out ladders."),
        ),
        term(
            message!("The others"),
            message!(
                "More games…, in the list, shows them all in motion. The form says how the chosen one works."
            ),
        ),
    ]
}

fn running() -> Vec<Topic> {
    vec![
        keys(&["enter"], message!("Start or stop")),
        keys(&["step", "back"], message!("One step forward, or back")),
        keys(&["faster", "slower"], message!("Faster, slower")),
        keys(&["reset"], message!("Back to generation 0. With Shift, make this generation 0"))
            .with_shift("start-from-here"),
        keys(&["go-to"], message!("Go to a generation. With Shift, to the one forecast"))
            .with_shift("go-to-forecast"),
        keys(&["first", "last"], message!("The first or the last generation on the timeline")),
        keys(
            &["focus-game", "focus-generations"],
            message!("Go to the list of games, or the number of generations"),
        ),
        keys(&["wrap", "keep-running", "explain"], message!("Wrap edges, Keep running, Explain")),
        keys(&["size", "custom-rule"], message!("World size, custom rule")),
        keys(&["escape"], message!("Stop, or cancel")),
    ]
}

fn drawing() -> Vec<Topic> {
    vec![
        keys(
            &["tool-draw", "tool-select", "tool-move"],
            message!("The tools: Draw (with Shift, Erase), Select, Move"),
        )
        .with_shift("tool-erase"),
        keys(
            &["tool-line", "tool-fill", "tool-text", "tool-pick"],
            message!("Straight line, fill, text, eyedropper"),
        ),
        keys(&["next-state"], message!("Draw with the next state. With Shift, the one before"))
            .with_shift("previous-state"),
        term(
            message!("Click, drag"),
            message!("Toggle a cell, paint a line. The right button erases"),
        ),
        term(message!("Shift+drag"), message!("Select. Drag the selection to move it")),
        keys(
            &["cursor", "toggle-cell"],
            message!(
                "Show the cell cursor, toggle its cell. Arrows move it, with Shift to \
                 select and {0} to go far",
                CONTROL
            ),
        ),
        keys(
            &["flip-left-right", "flip-top-bottom", "rotate-anticlockwise", "rotate-clockwise"],
            message!("Flip or rotate the selection, or what you are placing"),
        ),
        keys(
            &["nudge-anticlockwise", "nudge-clockwise"],
            message!("In Lenia, rotate it a little. The wheel turns what you are placing"),
        ),
        keys(
            &["invert", "delete", "fill"],
            message!("Invert, delete, or fill the selection at random"),
        ),
        keys(&["random", "clear"], message!("Random board, empty board")),
        keys(&["mirror"], message!("Next kind of mirror drawing")),
        keys(
            &["select-all", "cut", "copy", "paste"],
            message!("Select all, cut, copy, paste. A click or Enter places a paste"),
        ),
        keys(&["undo"], message!("Undo anything. With Shift, redo")).with_shift("redo"),
    ]
}

fn building() -> Vec<Topic> {
    vec![
        term(message!("Arrows"), message!("Nudge the selection, or what you are placing")),
        keys(&["advance"], message!("Advance it by a step. With Shift, rewind it"))
            .with_shift("rewind"),
        keys(&["advance-rest"], message!("The same for all but the selection"))
            .with_shift("rewind-rest"),
        keys(&["sweep"], message!("Try what you are placing at every place nearby")),
        keys(
            &["shrink", "clear-outside"],
            message!("Shrink the selection to fit, clear all outside it"),
        ),
        keys(&["identify"], message!("Identify the selection, or the whole board")),
        keys(&["paste-mode"], message!("Paste as Or, Copy or Xor")),
        keys(&["copy-for-forum"], message!("Copy as plain RLE, for a forum")),
        keys(&["step-size", "go-to-place"], message!("Type a step, go to x, y")),
        keys(
            &["new-tab", "close-tab"],
            message!("New tab (with Shift, the one last closed), close tab"),
        )
        .with_shift("reopen-tab"),
        keys(&["next-tab", "previous-tab"], message!("Next tab, previous tab")),
    ]
}

fn looking() -> Vec<Topic> {
    vec![
        Topic {
            term: Some(message!("Wheel")),
            ..keys(&["zoom-out", "zoom-in"], message!("Zoom. So do [ and ]"))
        },
        term(message!("Arrows, middle drag, two fingers"), message!("Move the view")),
        keys(
            &["fit", "zoom-to-pattern", "follow"],
            message!("Fit (so does F), close up on the pattern, follow the pattern"),
        ),
        keys(
            &["grid", "age", "palette"],
            message!("Grid lines, colour by age, next palette (with Shift, next theme)"),
        )
        .with_shift("theme"),
        keys(&["history"], message!("Mark every cell that has lived")),
        keys(&["full-screen"], message!("Present in full screen")),
        keys(&["next-page", "previous-page"], message!("Turn a lesson's pages. So do the arrows")),
        keys(&["reveal-forecast"], message!("Show a hidden forecast. With Shift, hide forecasts"))
            .with_shift("hide-forecast"),
    ]
}

fn patterns() -> Vec<Topic> {
    vec![
        keys(&["new", "open", "share"], message!("New, open (with Shift, the latest file), share"))
            .with_shift("open-recent"),
        keys(&["save"], message!("Save. With Shift, under another name")).with_shift("save-as"),
        keys(&["open-path"], message!("Open by typing a path. With Shift, save"))
            .with_shift("save-path"),
        keys(
            &["recent-boards"],
            message!("Bring back a drawing that was replaced, or a recent file"),
        ),
        keys(
            &["view-play", "view-compare", "view-library", "view-discover", "view-learn"],
            message!("Play, Compare, the Library, Discover, Learn"),
        ),
        keys(&["search"], message!("Search the Library")),
        keys(
            &["save-favourite", "describe"],
            message!("Save a favourite, read or write the name and comments"),
        ),
        keys(
            &["favourites", "objects", "notes"],
            message!(
                "Favourites, Objects, Notes. In a list, type to pick. Enter opens, with Shift stamps, \
                 and F2 renames"
            ),
        ),
        keys(&["add-folder"], message!("Add a folder to the Library (with Shift, remove it)"))
            .with_shift("forget-folder"),
        keys(&["accept-offer"], message!("Do what the message on the board offers")),
    ]
}
