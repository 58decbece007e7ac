//! What a user should know before relying on a written file: what it lacks, and who misreads it.

use crate::warning::Concern;
use crate::{Document, Format};
use lifeforms_core::geometry::{Point, Rect};
use lifeforms_core::rule::{Rule, StateColour};
use lifeforms_core::world::World;

/// Golly starts a new row after so many characters of plaintext.
const GOLLY_LINE_LENGTH: i64 = 20_000;

/// Whether a format holds the rule, the grid, the generation and every state.
pub fn holds_everything(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell)
}

/// What `format` cannot hold of a document, of which it holds the cells of `written`.
pub fn losses(document: &Document, written: &World, format: Format) -> Vec<Concern> {
    let original = &document.world;
    let mut concerns = Vec::from_iter(trouble_in_golly(written, format));
    if holds_everything(format) {
        return concerns;
    }
    if original.rule() != &Rule::life() {
        concerns.push(Concern::RuleLost(format, original.rule().to_string()));
    }
    let dropped = original.pattern().population() - written.pattern().population();
    if dropped > 0 {
        concerns.push(match original.rule().definition().state_colour(2) {
            StateColour::Fading { .. } => Concern::StatesLost(format, dropped),
            _ => Concern::OtherStatesLost(format, dropped),
        });
    }
    if format == Format::Csv {
        concerns.extend(original.topology().wraps().then_some(Concern::EdgesLost));
        let notes = [&document.name, &document.author, &document.comments];
        concerns.extend(
            notes.iter().any(|note| !note.is_empty()).then_some(Concern::NotesLost(format)),
        );
    } else if !original.topology().is_infinite() {
        concerns.push(Concern::GridLost(format, original.topology()));
    }
    if original.generation() > 0 {
        concerns.push(Concern::GenerationLost(format, original.generation()));
    }
    concerns
}

fn trouble_in_golly(world: &World, format: Format) -> Option<Concern> {
    match format {
        // Only Golly's HashLife reads macrocell, and it cannot run a background that flashes.
        Format::Macrocell => world
            .rule()
            .bit_logic()
            .is_some_and(|logic| logic.alternates)
            .then_some(Concern::FlashingForGolly),
        Format::Plaintext => {
            let is_too_wide = world.pattern().bounds()?.width >= GOLLY_LINE_LENGTH;
            is_too_wide.then_some(Concern::TooWideForGolly)
        }
        Format::Csv => None,
        Format::Rle | Format::Life106 => {
            let is_too_far = !golly_area().encloses(world.pattern().bounds()?);
            is_too_far.then_some(Concern::TooFarForGolly(format))
        }
    }
}

/// Golly reads coordinates in 32 bits. Its y axis points up, which shifts the area down by one.
fn golly_area() -> Rect {
    let half = 1 << 31;
    Rect::square(Point::new(-half, 1 - half), 2 * half)
}
