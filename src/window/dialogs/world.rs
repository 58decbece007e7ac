//! The dialogs for the world's size and shape, a generation to go to, and a density.

use super::modal;
use crate::geometry::{MAX_SIDE, Topology};
use crate::message::{Message, message};
use crate::window::language::told;
use crate::window::models::model_of;
use crate::window::phrases::number;
use crate::window::shell::{Answer, Shell};
use crate::window::ui::{DialogKind, Words, WorldPrompts};
use slint::{ComponentHandle, SharedString};
use std::rc::Rc;

/// The size that is offered in place of the infinite plane's.
const FIRST_FINITE_SIZE: (u32, u32) = (1000, 1000);

pub fn ask_for_generation(shell: &Rc<Shell>) {
    let now = shell.workbench().world().generation();
    shell.app().global::<WorldPrompts>().set_generation(now.to_string().into());
    modal::open(shell, DialogKind::GoTo, |shell| {
        let app = shell.app();
        let words = app.global::<Words>();
        let help = words.invoke_generation_help();
        let first = shell.workbench().timeline().first();
        match crate::number::parse(&app.global::<WorldPrompts>().get_generation()) {
            None => Err(help),
            Some(target) if target < first => Err(words.invoke_generation_too_early(number(first))),
            Some(target) => Ok(modal::answer(help, move |workbench| workbench.go_to(target))),
        }
    });
}

pub fn ask_for_density(shell: &Rc<Shell>) {
    let percent = shell.workbench().settings.density_percent;
    shell.app().global::<WorldPrompts>().set_density(percent.into());
    modal::open(shell, DialogKind::Density, |shell| {
        let app = shell.app();
        let words = app.global::<Words>();
        let percent = app.global::<WorldPrompts>().get_density().round() as u8;
        let remark = match shell.workbench().selection() {
            Some(_) => words.invoke_fills_selection(),
            None => words.invoke_fills_board(),
        };
        Ok(modal::answer(remark, move |workbench| {
            workbench.settings.density_percent = percent.clamp(1, 100);
            workbench.fill_at_random();
        }))
    });
}

/// A way for the world's edges to join.
struct Shape {
    name: Message,
    /// Golly's letter for it. The infinite plane has none.
    letter: Option<char>,
}

impl Shape {
    fn all() -> Vec<Self> {
        vec![
            Self { name: message!("Flat, with dead edges"), letter: Some('P') },
            Self { name: message!("Round, with wrapped edges"), letter: Some('T') },
            Self { name: message!("Klein bottle"), letter: Some('K') },
            Self { name: message!("Cross-surface"), letter: Some('C') },
            Self { name: message!("Sphere"), letter: Some('S') },
            Self { name: message!("Infinite plane"), letter: None },
        ]
    }

    fn is_that_of(&self, topology: Topology) -> bool {
        topology.to_string().chars().next() == self.letter
    }
}

pub fn ask_for_size(shell: &Rc<Shell>) {
    let app = shell.app();
    let prompts = app.global::<WorldPrompts>();
    let present = shell.workbench().world().topology();
    let shapes = Shape::all();
    let (width, height) = if present.is_infinite() { FIRST_FINITE_SIZE } else { present.size() };
    prompts.set_shapes(model_of(shapes.iter().map(|shape| told(&shape.name))));
    prompts
        .set_shape(shapes.iter().position(|shape| shape.is_that_of(present)).unwrap_or(0) as i32);
    prompts.set_across(width.to_string().into());
    prompts.set_down(height.to_string().into());
    prompts.set_centred(false);
    modal::open(shell, DialogKind::Size, move |shell| read_size(shell, &shapes, present));
}

fn read_size(shell: &Shell, shapes: &[Shape], present: Topology) -> Result<Answer, SharedString> {
    let app = shell.app();
    let prompts = app.global::<WorldPrompts>();
    let help = app.global::<Words>().invoke_size_help();
    let shape = shapes.get(prompts.get_shape() as usize).ok_or_else(|| help.clone())?;
    prompts.set_is_infinite(shape.letter.is_none());
    let topology = match shape.letter {
        None => Topology::INFINITE,
        Some(letter) => {
            let width = parse_side(&prompts.get_across()).ok_or_else(|| help.clone())?;
            let height = parse_side(&prompts.get_down()).ok_or_else(|| help.clone())?;
            if shape.is_that_of(present) && (width, height) == present.size() {
                // A shift or a twist that came from a file has no field here, and is kept.
                present
            } else {
                format!("{letter}{width},{height}").parse::<Topology>().map_err(modal::refusal)?
            }
        }
    };
    let centred = prompts.get_centred();
    let remark = cut_off_warning(shell, topology, centred).unwrap_or(help);
    Ok(modal::answer(remark, move |workbench| workbench.set_topology(topology, centred)))
}

fn parse_side(text: &str) -> Option<u32> {
    let side = u32::try_from(crate::number::parse(text)?).ok()?;
    (side <= MAX_SIDE).then_some(side)
}

/// Says how many cells another grid would cut off, if any.
pub fn cut_off_warning(shell: &Shell, grid: Topology, centred: bool) -> Option<SharedString> {
    let workbench = shell.workbench();
    let all = workbench.world().pattern().population();
    let cut = all - workbench.on_grid(grid, centred).pattern().population();
    if cut == 0 {
        return None;
    }
    Some(shell.app().global::<Words>().invoke_size_cuts_off(number(cut), number(all)))
}
