//! The dialogs for the world's size and shape, a generation to go to, a step, and a density.

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, WorldPrompts};
use lifeforms_core::{MAX_SIDE, Surface, Topology};
use lifeforms_workbench::cells_cut_by;
use lifeforms_workbench::store::MAX_STEP;

/// The size that is offered in place of the infinite plane's.
const FIRST_FINITE_SIZE: (u32, u32) = (1000, 1000);

pub fn ask_for_generation(shell: &Rc<Shell>) {
    let now = shell.workbench().board.world().generation();
    let question = || modal::question(text!("Go to generation"), text!("Generation"), "generation");
    modal::prompt(shell, question, message!("Go"), now, |shell, typed| {
        let help = text!("Type a number like 500, {0} or 2^40.", grouped(1_000_000u32));
        let first = shell.workbench().board.timeline().first();
        match phrases::number_style().read_whole(typed) {
            None => Err(help),
            Some(target) if target < first => {
                Err(text!("This board begins at generation {0}.", grouped(first)))
            }
            Some(target) => Ok(modal::answer(help, Command::GoTo(target))),
        }
    });
}

pub fn ask_for_step(shell: &Rc<Shell>) {
    let step = shell.workbench().pace().step;
    let question =
        || modal::question(text!("Step size"), text!("Generations in a step"), "step-size");
    modal::prompt(shell, question, message!("Set"), step, |shell, typed| {
        let Some(step) =
            phrases::number_style().read_whole(typed).filter(|step| (1..=MAX_STEP).contains(step))
        else {
            return Err(text!("Type a number from 1 to 2^62, such as 30, 46 or 2^10."));
        };
        let pace = shell.workbench().pace();
        let remark = if step > pace.generations.into() && !pace.keep_running {
            message!(
                "That is more than the {0} in Generations. Turn on Keep running for Start to go further.",
                pace.generations
            )
        } else {
            message!("Step, Back and each frame of a run go by so many generations: 1, 30, 2^10…")
        };
        Ok(modal::answer(localised(&remark), Command::SetStep(step)))
    });
}

pub fn ask_for_density(shell: &Rc<Shell>) {
    let percent = shell.workbench().settings.density_percent;
    shell.app().global::<WorldPrompts>().set_density(percent.into());
    modal::open(shell, DialogKind::Density, |shell| {
        let app = shell.app();
        let percent = app.global::<WorldPrompts>().get_density() as u8;
        let remark = match shell.workbench().board.editor.selection {
            Some(_) => text!("Fills the selection. Random will use this density too."),
            None => text!("Fills the board. Random will use this density too."),
        };
        Ok(modal::answer(remark, Command::FillAtRandom(percent)))
    });
}

const SURFACES: [Surface; 6] = [
    Surface::Flat,
    Surface::Torus,
    Surface::KleinBottle,
    Surface::CrossSurface,
    Surface::Sphere,
    Surface::Plane,
];

fn name_of(surface: Surface) -> Message {
    match surface {
        Surface::Flat => message!("Flat, with dead edges"),
        Surface::Torus => message!("Round, with wrapped edges"),
        Surface::KleinBottle => message!("Klein bottle"),
        Surface::CrossSurface => message!("Cross-surface"),
        Surface::Sphere => message!("Sphere"),
        Surface::Plane => message!("Infinite plane"),
    }
}

pub fn ask_for_size(shell: &Rc<Shell>) {
    let app = shell.app();
    let prompts = app.global::<WorldPrompts>();
    let present = shell.workbench().board.world().topology();
    let (width, height) = if present.is_infinite() { FIRST_FINITE_SIZE } else { present.size() };
    let place = SURFACES.iter().position(|&surface| surface == present.surface());
    prompts.set_shape(place.unwrap_or(0) as i32);
    prompts.set_across(width.to_string().into());
    prompts.set_down(height.to_string().into());
    prompts.set_centred(false);
    modal::open_with_words(shell, DialogKind::Size, show_shapes, move |it| read_size(it, present));
}

fn show_shapes(shell: &Shell) {
    let names = SURFACES.map(|surface| localised(&name_of(surface)));
    shell.app().global::<WorldPrompts>().set_shapes(plain_items(names));
}

fn read_size(shell: &Shell, present: Topology) -> Result<Answer, SharedString> {
    let app = shell.app();
    let prompts = app.global::<WorldPrompts>();
    let help =
        text!("Each side can be up to {0} cells. A side of 0 is endless.", grouped(MAX_SIDE));
    let surface = *SURFACES.get(prompts.get_shape() as usize).ok_or_else(|| help.clone())?;
    prompts.set_is_infinite(surface == Surface::Plane);
    let size = parse_side(&prompts.get_across()).zip(parse_side(&prompts.get_down()));
    let topology = match size {
        _ if surface == Surface::Plane => Topology::INFINITE,
        None => return Err(help),
        // A shift or a twist that came from a file has no field here, and is kept.
        Some(size) if surface == present.surface() && size == present.size() => present,
        Some((width, height)) => {
            Topology::of(surface, width, height).map_err(|cause| phrases::sentence(&cause))?
        }
    };
    let centred = prompts.get_centred();
    let remark = cut_off_warning(shell, topology, centred).unwrap_or(help);
    let rule = shell.workbench().board.world().rule().clone();
    Ok(modal::answer(remark, Command::SetWorld { rule, topology, centres_cells: centred }))
}

/// As the language writes it. 0 is an endless side.
pub fn parse_side(text: &str) -> Option<u32> {
    let side = u32::try_from(phrases::number_style().read_whole(text)?).ok()?;
    (side <= MAX_SIDE).then_some(side)
}

/// Says how many cells another grid would cut off, if any.
pub fn cut_off_warning(shell: &Shell, grid: Topology, centred: bool) -> Option<SharedString> {
    let workbench = shell.workbench();
    let all = workbench.board.world().pattern().population();
    let cut = cells_cut_by(&workbench.board, grid, centred);
    if cut == 0 {
        return None;
    }
    Some(text!(
        "This would cut off the only cell." | "This would cut off {0} of the {n} cells." % all,
        grouped(cut)
    ))
}
