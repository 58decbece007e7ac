//! What becomes of a command for the board in the views that are not Play.

use crate::window::ui::View;

/// Those that need nothing but a board to look at.
const LOOKING: [&str; 7] =
    ["zoom-in", "zoom-out", "fit", "zoom-to-pattern", "grid", "palette", "theme"];
const RUNNING: [&str; 15] = [
    "start-or-stop",
    "enter",
    "step",
    "back",
    "step-size",
    "reset",
    "first",
    "last",
    "faster",
    "slower",
    "keep-running",
    "redo",
    "export",
    "hide-forecast",
    "reveal-forecast",
];
/// Those that Compare passes on to Play's drawing.
const ON_THE_DRAWING: [&str; 11] = [
    "new",
    "random",
    "clear",
    "paste",
    "wrap",
    "size",
    "save",
    "save-as",
    "save-path",
    "describe",
    "focus-generations",
];
const IN_DISCOVER: [&str; 4] = ["start-or-stop", "grid", "palette", "theme"];
/// Those that need one of Play's panels, which a class does not see.
const IN_PANELS: [&str; 20] = [
    "new-tab",
    "close-tab",
    "next-tab",
    "previous-tab",
    "reopen-tab",
    "save-favourite",
    "focus-game",
    "focus-generations",
    "favourites",
    "objects",
    "notes",
    "tool-draw",
    "tool-erase",
    "tool-line",
    "tool-fill",
    "tool-pick",
    "next-state",
    "previous-state",
    "tool-select",
    "tool-move",
];

/// If it does not, its key is dead in that view, and its menu item goes to Play first.
pub fn works_in(view: View, id: &str) -> bool {
    match view {
        View::Play => true,
        View::Compare => [&LOOKING[..], &RUNNING, &ON_THE_DRAWING].concat().contains(&id),
        View::Check => LOOKING.contains(&id) || id == "paste",
        View::Discover => IN_DISCOVER.contains(&id),
        View::Stage => !IN_PANELS.contains(&id),
        View::Library | View::LessonMaker => false,
    }
}

#[test]
fn every_command_that_is_routed_exists() {
    let table = super::table::table();
    for id in [&LOOKING[..], &RUNNING, &ON_THE_DRAWING, &IN_DISCOVER, &IN_PANELS].concat() {
        assert!(table.find(id).is_some(), "{id}");
    }
}
