//! Random clicks, drags and keys.

use super::*;
use crate::window::ui::{DialogKind, Dialogs};
use lifeforms_core::testing::rng;
use lifeforms_workbench::store::Mirror;
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// A frame of billions of generations might never end, and every frame is waited for.
const FASTEST: u64 = 60 * 16;

fn random_action(rng: &mut Xoshiro256PlusPlus) -> Vec<WindowEvent> {
    use Key::{Backspace, Delete, DownArrow, Escape, LeftArrow, Return, RightArrow, Tab, UpArrow};
    use PointerEventButton::{Left, Middle, Right};
    let named = [Return, Escape, Tab, Backspace, Delete, LeftArrow, RightArrow, UpArrow, DownArrow];
    let keys: Vec<char> =
        "abcdefgikmnprtuvwxyz123 +-[]<>".chars().chain(named.map(char::from)).collect();
    let key = *keys.choose(rng).unwrap();
    let button = *[Left, Left, Right, Middle].choose(rng).unwrap();
    let modifier = *[None, None, Some(Key::Shift), Some(Key::Control)].choose(rng).unwrap();
    let [from, elsewhere] = [(); 2].map(|()| {
        LogicalPosition::new(rng.random_range(-9.0..920.0), rng.random_range(-9.0..690.0))
    });
    let drag_to = |to| {
        vec![
            WindowEvent::PointerMoved { position: from },
            WindowEvent::PointerPressed { position: from, button },
            WindowEvent::PointerMoved { position: to },
            WindowEvent::PointerReleased { position: to, button },
        ]
    };
    let mut events = match rng.random_range(0..10) {
        0..4 => vec![
            WindowEvent::KeyPressed { text: key.into() },
            WindowEvent::KeyReleased { text: key.into() },
        ],
        4 => {
            let delta_y = rng.random_range(-200.0..200.0);
            vec![WindowEvent::PointerScrolled { position: from, delta_x: 0.0, delta_y }]
        }
        5..8 => drag_to(from),
        _ => drag_to(elsewhere),
    };
    if let Some(modifier) = modifier {
        events.insert(0, WindowEvent::KeyPressed { text: modifier.into() });
        events.push(WindowEvent::KeyReleased { text: modifier.into() });
    }
    events
}

#[test]
fn a_thousand_random_clicks_drags_and_keys_leave_a_working_window() {
    let form = Form::open();
    let rng = &mut rng(11);
    for _ in 0..1000 {
        for event in random_action(rng) {
            form.app.window().dispatch_event(event);
            // A typed path could name any file on the machine.
            if form.app.global::<Dialogs>().get_shown() == DialogKind::Prompt {
                form.app.global::<Dialogs>().invoke_closed();
            }
            // A search would take every core.
            if form.shell.workbench().discover.is_searching() {
                form.shell.run_now(Command::Stop);
            }
            form.shell.change(|workbench| workbench.settle(PATIENCE));
            form.shell.refresh();
        }
        while form.shell.workbench().pace().speed.per_second() > FASTEST
            && form.shell.change(|workbench| workbench.execute(Command::ChangeSpeed(-1))).is_ok()
        {
        }
        form.let_pass(Duration::from_millis(40));
    }

    for _ in 0..5 {
        form.press(Key::Escape);
    }
    form.shell.change(|workbench| {
        workbench.settings.mirror = Mirror::Off;
        workbench.board.history.set_home(lifeforms_core::Topology::CLASSIC);
    });
    form.control('1');
    form.control('n');
    form.click_cell(3, 4);
    assert_eq!(form.text("status"), "Generation 0 · Population 1");
}
