use super::*;
use crate::testing::rng;
use crate::window::ui::{DialogKind, Dialogs};
use rand::{RngExt, seq::IndexedRandom};

#[test]
fn thousands_of_random_clicks_drags_and_keys_leave_a_working_window() {
    use Key::{Backspace, Delete, DownArrow, Escape, LeftArrow, Return, RightArrow, Tab, UpArrow};
    let (form, rng) = (Form::open(), &mut rng(11));
    let named = [Return, Escape, Tab, Backspace, Delete, LeftArrow, RightArrow, UpArrow, DownArrow]
        .map(char::from);
    let keys: Vec<char> = "abcdefgikmnprtuvwxyz123 +-[]<>".chars().chain(named).collect();
    let buttons = [
        PointerEventButton::Left,
        PointerEventButton::Left,
        PointerEventButton::Right,
        PointerEventButton::Middle,
    ];
    let window = form.app.window();
    for _ in 0..4000 {
        let mut anywhere =
            || LogicalPosition::new(rng.random_range(-9.0..920.0), rng.random_range(-9.0..690.0));
        let (from, to, button, key) =
            (anywhere(), anywhere(), *buttons.choose(rng).unwrap(), *keys.choose(rng).unwrap());
        let modifier =
            [None, None, Some(Key::Shift), Some(Key::Control)].choose(rng).unwrap().map(char::from);
        let events = match rng.random_range(0..10) {
            0..4 => vec![
                WindowEvent::KeyPressed { text: key.into() },
                WindowEvent::KeyReleased { text: key.into() },
            ],
            4 => vec![WindowEvent::PointerScrolled {
                position: from,
                delta_x: 0.0,
                delta_y: rng.random_range(-200.0..200.0),
            }],
            kind => {
                let to = if kind < 8 { from } else { to };
                vec![
                    WindowEvent::PointerMoved { position: from },
                    WindowEvent::PointerPressed { position: from, button },
                    WindowEvent::PointerMoved { position: to },
                    WindowEvent::PointerReleased { position: to, button },
                ]
            }
        };
        let held = modifier.map(|key| WindowEvent::KeyPressed { text: key.into() });
        let let_go = modifier.map(|key| WindowEvent::KeyReleased { text: key.into() });
        for event in held.into_iter().chain(events).chain(let_go) {
            window.dispatch_event(event);
            // A typed path could name any file on the machine.
            if form.app.global::<Dialogs>().get_shown() == DialogKind::Path {
                form.app.global::<Dialogs>().invoke_closed();
            }
        }
        mock_elapsed_time(Duration::from_millis(40));
        form.shell.refresh();
    }
    for _ in 0..5 {
        window.dispatch_event(WindowEvent::KeyPressed { text: Escape.into() });
        mock_elapsed_time(Duration::ZERO);
    }
    form.control('n');
    form.shell.act(|workbench| workbench.settings.mirror = crate::store::Mirror::Off);
    form.click_cell(3, 4);
    assert_eq!(form.text("status"), "Generation 0 · Population 1");
}
