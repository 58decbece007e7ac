//! Random commands, and what must hold after any of them.

use super::*;
use lifeforms_core::geometry::Symmetry;
use lifeforms_core::testing::{any_rule, any_topology, seeded};
use proptest::{collection::vec, prelude::*, sample::select};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
enum Command {
    Drag(Button, bool, Vec<(i64, i64)>),
    Run(u32),
    Seek(u64),
    Rule(lifeforms_core::rule::Rule),
    Grid(Topology, bool),
    Wrap(bool),
    Turn(Symmetry),
    Paste(&'static str),
    Plain(&'static str),
}

type Action = fn(&mut Desk);

const PLAIN: [(&str, Action); 19] = [
    ("step", |desk| desk.on_board(|board| board.playback.step(&board.history, 1))),
    ("back", |desk| desk.on_board(|board| board.playback.back(&board.history, 1))),
    ("reset", |desk| desk.on_board(start::reset)),
    ("start from here", |desk| desk.on_board(start::start_from_here)),
    ("clear", |desk| desk.on_board(world::clear)),
    ("random", Desk::random),
    ("select all", |desk| desk.on_board(selection::select_all)),
    ("cut", |desk| desk.act(|bench| bench.clipboard.cut(&mut bench.board))),
    ("invert", |desk| desk.on_board(selection::invert)),
    ("nudge", |desk| desk.on_board(|board| reshape::nudge(board, Point::new(2, 0)))),
    ("advance", |desk| desk.on_board(|board| reshape::advance(board, Direction::Forward))),
    ("clear outside", |desk| desk.on_board(selection::clear_outside)),
    ("history", |desk| desk.on_board(world::toggle_history)),
    ("escape", |desk| _ = desk.escape()),
    ("accept", |desk| desk.accept_offer()),
    ("undo", |desk| desk.undo()),
    ("redo", |desk| desk.board.revisit(History::redo)),
    ("new", |desk| desk.on_board(world::new_board)),
    ("describe", |desk| world::describe(&mut desk.board, "Name", "", "Notes")),
];

fn any_command() -> impl Strategy<Value = Command> {
    let (button, cells) =
        (select(vec![Button::Left, Button::Left, Button::Right]), vec((-9..9i64, -9..9i64), 1..4));
    prop_oneof![
        4 => (button, proptest::bool::weighted(0.2), cells).prop_map(|(b, shift, cells)| Command::Drag(b, shift, cells)),
        3 => (1..12u32).prop_map(Command::Run),
        1 => (0..30u64).prop_map(Command::Seek),
        1 => any_rule().prop_map(Command::Rule),
        1 => (any_topology(), any::<bool>()).prop_map(|(grid, centred)| Command::Grid(grid, centred)),
        1 => any::<bool>().prop_map(Command::Wrap),
        1 => select(Symmetry::ALL.to_vec()).prop_map(Command::Turn),
        1 => select(vec!["bo$2bo$3o!", "x = 3, y = 1, rule = /2/3:T20,9\nABA!", "hello"]).prop_map(Command::Paste),
        7 => select(PLAIN.map(|(name, _)| name).to_vec()).prop_map(Command::Plain),
    ]
}

/// Plays a command, and returns the worlds shown on the way.
fn play(desk: &mut Desk, command: Command) -> Vec<World> {
    match command {
        Command::Run(generations) => return desk.run(generations),
        Command::Drag(button, shift, cells) => desk.drag(button, shift, &cells),
        Command::Seek(generation) => desk.seek(generation),
        Command::Rule(rule) => world::set_rule(&mut desk.board, &rule),
        Command::Grid(grid, centred) => desk
            .on_board(|board| world::choose(board, &board.world().rule().clone(), grid, centred)),
        Command::Wrap(wrap) => desk.set_wrap(wrap),
        Command::Turn(symmetry) => reshape::turn(&mut desk.board, symmetry),
        Command::Paste(text) => desk.paste(text),
        Command::Plain(name) => {
            let (_, act) = PLAIN.iter().find(|(known, _)| *known == name).unwrap();
            act(desk);
        }
    }
    desk.settle(PATIENCE);
    vec![desk.world().clone()]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn undoing_everything_gives_the_start_and_redoing_gives_the_end(commands in vec(any_command(), 1..40)) {
        let mut desk = Desk::new();
        let start = desk.document().clone();
        for command in commands {
            play(&mut desk, command);
        }
        let end = desk.document().clone();
        let steps = std::iter::from_fn(|| desk.can_undo().then(|| desk.undo())).count();
        prop_assert_eq!(desk.document(), &start);
        for _ in 0..steps {
            desk.board.revisit(History::redo);
        }
        prop_assert_eq!(desk.document(), &end);
    }

    #[test]
    fn rewinding_gives_each_generation_as_it_was_first_seen(commands in vec(any_command(), 1..40), budget in 0..2usize) {
        let mut desk = Desk::with(GLIDER);
        // With no budget at all, every generation has to be replayed.
        desk.board.history = History::new(desk.document().clone(), budget * 256);
        let mut seen = BTreeMap::from([(0, desk.world().clone())]);
        for command in commands {
            let (is_travel, other_timeline) = match command {
                Command::Run(_) | Command::Seek(_) | Command::Plain("step" | "back") => (true, false),
                Command::Plain("undo" | "redo" | "accept") => (false, true),
                _ => (false, false),
            };
            for world in play(&mut desk, command) {
                let last = desk.timeline().last();
                seen.retain(|&generation, _| generation <= last && !other_timeline);
                match seen.insert(world.generation(), world.clone()) {
                    Some(first_seen) if is_travel => prop_assert_eq!(world, first_seen),
                    _ => {}
                }
            }
        }
        for (generation, world) in seen.split_off(&desk.timeline().first()).into_iter().rev() {
            desk.seek(generation);
            prop_assert_eq!(desk.world(), &world);
        }
    }
}
