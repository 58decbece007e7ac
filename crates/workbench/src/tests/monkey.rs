//! Random commands from the whole table, and what must hold after any of them.

use super::*;
use lifeforms_core::testing::seeded;
use proptest::{collection::vec, prelude::*, sample::select};
use std::collections::BTreeMap;

/// Drawing and running are given more weight than one command among all would have.
#[derive(Clone, Debug)]
enum Event {
    Drag(Button, bool, Vec<(i64, i64)>),
    Run,
    /// The seed of any command.
    Any(u64),
}

fn any_events() -> impl Strategy<Value = Vec<Event>> {
    let button = select(vec![Button::Left, Button::Left, Button::Right]);
    let drag = (button, proptest::bool::weighted(0.2), vec((-9..9i64, -9..9i64), 1..4));
    let event = prop_oneof![
        2 => drag.prop_map(|(button, shift, cells)| Event::Drag(button, shift, cells)),
        1 => Just(Event::Run),
        9 => any::<u64>().prop_map(Event::Any),
    ];
    vec(event, 1..100)
}

/// Plays an event, and lets a few frames pass. `look` sees the desk after each command and frame.
fn play(desk: &mut Desk, event: Event, mut look: impl FnMut(&Desk, Option<&Command>)) {
    let commands = match event {
        Event::Drag(button, shift, cells) => desk.drag_commands(button, shift, &cells),
        Event::Run => vec![StartOrStop],
        Event::Any(seed) => vec![desk.random_command(seed)],
    };
    for command in commands {
        desk.give(command.clone());
        look(desk, Some(&command));
    }
    desk.discover.stop_searching();
    for _ in 0..3 {
        desk.ticks(1);
        look(desk, None);
    }
    assert!(!desk.says("Something went wrong"), "{}", desk.notice_text());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undoing_everything_gives_the_start_and_redoing_gives_the_end(events in any_events()) {
        let mut desk = Desk::new();
        // A new tab starts in the game of the one before.
        let mut start = Some(desk.document().clone());
        for event in events {
            play(&mut desk, event, |desk, _| _ = start.take_if(|_| desk.tabs.count() > 1));
        }
        desk.show(Screen::Play);
        let board = &mut desk.board;
        let end = board.document().clone();
        let undo = || board.history.can_undo().then(|| board.revisit(History::undo));
        let steps = std::iter::from_fn(undo).count();
        if let Some(start) = start {
            prop_assert_eq!(board.document(), &start);
        }
        for _ in 0..steps {
            board.revisit(History::redo);
        }
        prop_assert_eq!(board.document(), &end);
    }

    #[test]
    fn rewinding_gives_each_generation_as_it_was_first_seen(events in any_events(), budget in 0..2usize) {
        let mut desk = Desk::with(GLIDER);
        // With no budget at all, every generation has to be replayed.
        desk.settings.history_memory_mb = budget * 256;
        let mut seen = BTreeMap::from([(0, desk.world().clone())]);
        let mut before = (desk.board.history.id(), 0);
        for event in events {
            play(&mut desk, event, |desk, command| {
                // A challenge's board does not outlast its screen.
                if desk.screen() == Screen::Challenge {
                    return seen.clear();
                }
                let world = desk.world();
                let now = (desk.board.history.id(), world.generation());
                let is_same_moment = std::mem::replace(&mut before, now) == now;
                seen.retain(|&generation, _| generation <= desk.timeline().last());
                match command {
                    None | Some(Step | Back | GoTo(_) | GoToFirst | GoToLast | GoToForecast) => {
                        assert_eq!(seen.get(&world.generation()).unwrap_or(world), world);
                    }
                    // These may turn to another timeline without seeming to.
                    Some(Undo | Redo | AcceptOffer | TakeLaneToPlay(_)) => seen.clear(),
                    Some(_) if !is_same_moment => seen.clear(),
                    Some(_) => {}
                }
                seen.insert(world.generation(), world.clone());
            });
        }
        desk.show(Screen::Play);
        for (generation, world) in seen.split_off(&desk.timeline().first()).into_iter().rev() {
            desk.seek(generation);
            prop_assert_eq!(desk.world(), &world);
        }
    }

    #[test]
    fn a_command_that_is_refused_changes_no_cell(events in any_events(), seeds in vec(any::<u64>(), 30)) {
        let mut desk = Desk::with(GLIDER);
        for event in events.into_iter().take(15) {
            play(&mut desk, event, |_, _| {});
        }
        for seed in seeds {
            let (before, command) = (desk.document().clone(), desk.random_command(seed));
            if desk.execute(command.clone()).is_err() {
                prop_assert_eq!(desk.document(), &before, "{:?}", command);
            }
            desk.discover.stop_searching();
            desk.settle(PATIENCE);
        }
    }
}

#[test]
fn a_refusal_says_why() {
    let mut desk = Desk::new();
    assert_eq!(desk.execute(Undo), Err(Refusal::Unavailable));
    assert_eq!(desk.execute(Invert), Err(Refusal::NeedsSelection));
    assert!(matches!(desk.execute(ChooseTool(Tool::Pick)), Err(Refusal::WrongGame(_))));
    let refusal = desk.execute(StartOrStop);
    assert!(matches!(refusal, Err(Refusal::Failed(why)) if why.to_string().contains("empty")));
    assert_eq!(desk.execute(Save), Ok(Outcome::NeedsPath));
    assert_eq!(desk.execute(Show(Screen::Library)), Ok(Outcome::Done));
    assert_eq!(desk.execute(Clear), Err(Refusal::WrongScreen));
}

#[test]
fn a_workbench_at_rest_asks_for_no_poll() {
    let mut desk = Desk::with(GLIDER);
    desk.run(5);
    assert!(desk.next_poll().is_some());
    desk.finish_studies();
    desk.flush();
    desk.wait_until(|desk| desk.next_poll().is_none());
    desk.now += Duration::from_secs(3600);
    desk.poll();
    assert_eq!(desk.next_poll(), None);
}
