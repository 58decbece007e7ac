//! The tools beside the board, the text tool's field, and the swatches of a game with more than two states.

use crate::window::prelude::*;
use crate::window::ui::{self, Tools, Writing};
use crate::window::ui::{Swatch, Swatches};
use lifeforms_core::{Builder, Point, Rect, Rule, Topology, World};
use lifeforms_render::{Palette, Scene, Viewport};
use lifeforms_workbench::{Brush, Tool};
use slint::Image;

pub fn connect(shell: &Rc<Shell>) {
    connect_swatches(shell);
    connect_writing(shell);
    shell.on_change(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let tools = app.global::<Tools>();
        tools.set_explain(workbench.pace().explain);
        tools.set_chosen(match workbench.board.editor.tool {
            Tool::Draw => ui::Tool::Draw,
            Tool::Erase => ui::Tool::Erase,
            Tool::Line => ui::Tool::Line,
            Tool::Fill => ui::Tool::Fill,
            Tool::Text => ui::Tool::Text,
            Tool::Pick => ui::Tool::Pick,
            Tool::Move => ui::Tool::Move,
            Tool::Select => ui::Tool::Select,
        });
    });
}

fn connect_writing(shell: &Rc<Shell>) {
    shell.app().global::<Writing>().on_edited(handler!(shell, move |text| {
        shell.run_now(Command::Write(text.into()));
    }));
    shell.on_change(|shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let field = app.global::<Writing>();
        let writing = workbench.board.editor.writing.as_ref();
        field.set_is_shown(writing.is_some());
        field.set_text(writing.map(|it| it.text.as_str().into()).unwrap_or_default());
        field.set_problem(
            writing.and_then(|it| it.problem.as_ref()).map(sentence).unwrap_or_default(),
        );
    });
}

/// A swatch's side, in logical pixels.
const SIDE: f64 = 18.0;

fn connect_swatches(shell: &Rc<Shell>) {
    let listed = LastShown::new();
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let swatches = app.global::<Swatches>();
        let board = &workbench.board;
        let scale = f64::from(app.window().scale_factor());
        // The brushes look the same whatever Lenia's numbers are.
        let rule = Some(board.world().rule().clone()).filter(|_| !board.is_lenia());
        listed.update(
            (rule, board.pen_states(), shell.palette(), scale),
            |(rule, states, palette, scale)| {
                let Some(rule) = rule else {
                    return swatches.set_all(model_of(brushes(*palette, *scale)));
                };
                let shown = if rule.states() > 2 { &states[..] } else { &[] };
                let rows = shown.iter().map(|&state| Swatch {
                    state: state.into(),
                    name: one_line(&localised(&rule.definition().state_name(state))),
                    picture: picture_of(state, rule, *palette, *scale),
                });
                swatches.set_all(model_of(rows));
            },
        );
        let brush =
            Brush::ALL.iter().position(|&it| board.is_lenia() && it == board.editor.brush());
        swatches.set_chosen(brush.map_or(board.pen().into(), |place| place as i32));
    });
    shell.app().global::<Swatches>().on_choose(handler!(shell, move |state| {
        let brush = Brush::ALL.get(state as usize).filter(|_| shell.workbench().board.is_lenia());
        shell.run(brush.map_or(Command::ChooseState(state as u8), |&it| Command::ChooseBrush(it)));
    }));
}

fn brushes(palette: Palette, scale: f64) -> impl Iterator<Item = Swatch> {
    let viewport = Viewport { scale, ..Viewport::of(Rect::centred(SIDE as i64, SIDE as i64), 1.0) };
    (0..).zip(Brush::ALL).map(move |(state, brush)| Swatch {
        state,
        name: localised(&brush.message()),
        picture: image_of(&Scene::new(&brush.sample(), palette).draw(&viewport)),
    })
}

/// One cell, as the board draws it.
fn picture_of(state: u8, rule: &Rule, palette: Palette, scale: f64) -> Image {
    let cell = Point::default();
    let mut cells = Builder::default();
    cells.add_cell(cell, state);
    let world = World::new(&cells.finish(), rule.clone(), Topology::INFINITE);
    let viewport = Viewport { scale, ..Viewport::of(Rect::square(cell, 1), SIDE) };
    image_of(&Scene { grid_lines: false, ..Scene::new(&world, palette) }.draw(&viewport))
}
