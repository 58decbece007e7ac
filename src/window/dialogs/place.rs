//! The dialog that says where the view and the pattern are, and goes to a cell.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::Question;
use lifeforms_workbench::{Board, places};

pub fn open(shell: &Rc<Shell>) {
    let facts = facts_of(&shell.workbench().board);
    let question = move || Question {
        facts: fact_table(facts.clone()),
        ..modal::question(text!("Go to x, y"), text!("x, y"), "place")
    };
    let middle = shell.workbench().board.view.visible_world().centre();
    let middle = format!("{}, {}", middle.x, middle.y);
    modal::prompt(shell, question, message!("Go"), middle, |shell, typed| {
        let help = text!(
            "Type two numbers, such as 120, -40. The x grows to the right, and the y downward."
        );
        let Some(cell) = places::parse(typed, phrases::number_style()) else {
            return Err(help);
        };
        let world = shell.workbench().board.world().topology().area();
        if !world.contains(cell) {
            let area = places::of_area(world);
            return Err(text!("That lies outside the world, which is {0}.", area));
        }
        Ok(modal::answer(help, Command::GoToCell(cell)))
    });
}

fn facts_of(board: &Board) -> Vec<(Message, Message)> {
    let cell_size = board.view.viewport().cell_size();
    let scale = if cell_size >= 1.0 {
        message!("{0}, pixels to a cell", places::scale(cell_size))
    } else {
        let cells = grouped(cell_size.recip().round() as u64);
        message!("{0}, so a pixel is {1} cells wide", places::scale(cell_size), cells)
    };
    let bounds = board.world().pattern().bounds();
    let mut facts = vec![
        (message!("Scale"), scale),
        (message!("In view"), places::of_area(board.view.visible_world())),
        (message!("Pattern"), bounds.map_or(message!("no cells"), places::of_area)),
    ];
    if let Some(area) = board.editor.selection {
        facts.push((message!("Selection"), places::of_area(area)));
    }
    facts
}
