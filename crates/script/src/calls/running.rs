//! Running the current layer, its step and its generation.

use super::numbers;
use super::prelude::*;
use crate::board::{Settings, Start};
use crate::engines::Pace;
use lifeforms_core::World;

const BASES: std::ops::RangeInclusive<i64> = 2..=2_000_000_000;
/// A negative exponent stands for a pause between steps, and this one for Golly's longest.
const MIN_EXPONENT: i64 = -4;

pub const CALLS: &[Call] = &[
    action("run", &[Integer], |session, arguments| {
        run(session, arguments.integer(0).try_into().unwrap_or(0))
    }),
    action("step", &[], |session, _| {
        let Settings { base, exponent, .. } = session.board().settings;
        run(session, base.pow(exponent.try_into().unwrap_or(0)))
    }),
    action("reset", &[], reset),
    action("setstep", &[Integer], |session, arguments| {
        set_exponent(&mut session.board().settings, arguments.integer(0));
        Ok(())
    }),
    query("getstep", &[], |session, _| Ok(Value::Integer(session.board().settings.exponent))),
    action("setbase", &[Integer], |session, arguments| {
        let settings = &mut session.board().settings;
        settings.base = arguments.integer(0).clamp(*BASES.start(), *BASES.end()).unsigned_abs();
        set_exponent(settings, settings.exponent);
        Ok(())
    }),
    query("getbase", &[], |session, _| Ok(Value::Integer(session.board().settings.base as i64))),
    action("setgen", &[Text], set_generation),
    query("getgen", &[Text], |session, arguments| {
        Ok(numbers::spelt(session.board().generation(), arguments.text(0)))
    })
    .requiring(0),
];

/// As in Golly, no time passes on an empty board, unless its rule makes cells of an empty row.
fn run(session: &mut Session, generations: u64) -> Result<(), Fault> {
    let cells = &mut session.board().cells;
    if generations == 0 || (cells.population() == 0 && cells.world().has_died_out()) {
        return Ok(());
    }
    if session.board().start.is_none() {
        let tab = session.layers.tab();
        let (name, camera) = (tab.name.clone(), tab.viewport.camera);
        let board = session.board();
        let (world, settings) = (board.cells.world().clone(), board.settings.clone());
        board.start = Some(Start { world, settings, name, camera });
    }
    session.layers.board().cells.run(generations, &session.brake.cancel)
}

/// Runs a world that is on no layer.
pub fn run_apart(session: &mut Session, world: World, generations: u64) -> Result<World, Fault> {
    if generations == 0 {
        return Ok(world);
    }
    let pace = Pace::of(generations, world.pattern().population());
    Ok(session.spare_engines.load(pace, &world).run_for(generations, &session.brake.cancel)?)
}

fn reset(session: &mut Session, _: Arguments) -> Result<(), Fault> {
    let board = session.board();
    let Some(start) = board.start.take() else { return Ok(()) };
    board.cells.set_world(start.world);
    board.settings = start.settings;
    let tab = session.layers.tab();
    tab.name = start.name;
    if tab.viewport.camera != start.camera {
        tab.look_from(start.camera);
    }
    Ok(())
}

/// A step is held to what a generation can count.
fn set_exponent(settings: &mut Settings, exponent: i64) {
    settings.exponent = exponent.clamp(MIN_EXPONENT, u64::MAX.ilog(settings.base).into());
}

fn set_generation(session: &mut Session, arguments: Arguments) -> Result<(), Fault> {
    let (text, board) = (arguments.text(0), session.board());
    let is_relative = text.trim_start().starts_with(['+', '-']);
    let from = if is_relative { board.generation() } else { 0 };
    let wanted = from.saturating_add_signed(numbers::read(text)?);
    // Beyond 64 bits, a world counts only what its rule can tell.
    let period = u128::from(board.cells.rule().definition().period());
    let counted = u64::try_from(wanted).unwrap_or((wanted % period) as u64);
    board.settings.uncounted_generations = wanted - u128::from(counted);
    let world = board.cells.world().clone().at_generation(counted);
    board.cells.set_world(world);
    board.start.take_if(|start| {
        wanted <= start.settings.uncounted_generations + u128::from(start.world.generation())
    });
    Ok(())
}
