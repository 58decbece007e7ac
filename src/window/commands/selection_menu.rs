//! The commands of the Selection menu. Most act on a ghost instead, while there is one.

use super::actions::{can_turn, has_selection};
use super::command::{Command, Menu};
use crate::window::dialogs;
use crate::window::ui::Reach;
use lifeforms_core::geometry::Symmetry;
use lifeforms_core::message::message;
use lifeforms_workbench::Direction::{Back, Forward};
use lifeforms_workbench::commands::{reshape, selection};

pub fn menu() -> Menu {
    let identify =
        Command::window("identify", message!("Identify…"), dialogs::identify::open).key("Shift+I");
    Menu {
        name: message!("Selection"),
        groups: vec![contents(), turning(), advancing(), vec![identify]],
    }
}

fn contents() -> Vec<Command> {
    vec![
        Command::board("shrink", message!("Shrink to Fit"), selection::shrink)
            .key("J")
            .enabled(has_selection)
            .key_works_when_disabled(),
        Command::board("clear-outside", message!("Clear Outside"), selection::clear_outside)
            .key("Control+Delete")
            .enabled(has_selection)
            .key_works_when_disabled(),
        Command::board("invert", message!("Invert"), selection::invert)
            .key("I")
            .reach(Reach::AfterList)
            .enabled(has_selection),
        Command::window("fill", message!("Fill at Random…"), dialogs::world::ask_for_density)
            .key("Shift+R"),
    ]
}

fn turning() -> Vec<Command> {
    vec![
        Command::board("rotate-clockwise", message!("Rotate Clockwise"), |board| {
            reshape::turn(board, Symmetry::CLOCKWISE)
        })
        .key("GreaterThan")
        .enabled(can_turn)
        .key_works_when_disabled(),
        Command::board("rotate-anticlockwise", message!("Rotate Anticlockwise"), |board| {
            reshape::turn(board, Symmetry::ANTICLOCKWISE)
        })
        .key("LessThan")
        .enabled(can_turn)
        .key_works_when_disabled(),
        Command::board("flip-left-right", message!("Flip Left to Right"), |board| {
            reshape::turn(board, Symmetry::FLIP_LEFT_RIGHT)
        })
        .key("X")
        .enabled(can_turn),
        Command::board("flip-top-bottom", message!("Flip Top to Bottom"), |board| {
            reshape::turn(board, Symmetry::FLIP_TOP_BOTTOM)
        })
        .key("Y")
        .enabled(can_turn),
    ]
}

fn advancing() -> Vec<Command> {
    let commands = [
        Command::board("advance", message!("Advance"), |board| reshape::advance(board, Forward))
            .key("V")
            .key("Control+Space")
            .enabled(can_turn),
        Command::board("rewind", message!("Rewind"), |board| reshape::advance(board, Back))
            .key("Shift+V")
            .enabled(can_turn),
        Command::board("advance-rest", message!("Advance the Rest"), |board| {
            reshape::advance_rest(board, Forward)
        })
        .key("Z")
        .enabled(has_selection),
        Command::board("rewind-rest", message!("Rewind the Rest"), |board| {
            reshape::advance_rest(board, Back)
        })
        .key("Shift+Z")
        .enabled(has_selection),
    ];
    commands.map(Command::key_works_when_disabled).into()
}
