//! What a user should know before relying on a written file: what it lacks, and who misreads it.

use crate::warning::Concern;
use crate::{Document, Format, rle};
use lifeforms_core::rule::{StateColour, Stepping};
use lifeforms_core::{Point, Rect, Rule, World};

/// Golly starts a new row after so many characters of plaintext.
const GOLLY_LINE_LENGTH: i64 = 20_000;

/// Whether a format holds the rule, the grid, the generation and every state.
pub fn holds_everything(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell)
}

/// What `format` cannot hold of a document.
pub fn losses(document: &Document, format: Format) -> Vec<Concern> {
    let original = &document.world;
    let mut concerns = Vec::new();
    if holds_everything(format) {
        return concerns;
    }
    if original.rule() != &Rule::life() {
        concerns.push(Concern::RuleLost(format, original.rule().to_string()));
    }
    let dropped = original.pattern().population() - original.living_cells().population();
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

/// Why Golly or LifeViewer would refuse or misread a world that is written in `format`.
pub fn trouble_elsewhere(world: &World, format: Format) -> Option<Concern> {
    match format {
        // Only Golly's hashing algorithms read macrocell, and none of them runs these rules.
        Format::Macrocell => match world.rule().definition().stepping() {
            Stepping::Bits(logic) if logic.alternates => Some(Concern::FlashingForGolly),
            Stepping::Sums(_) if !world.rule().definition().has_even_rle_corner() => {
                Some(Concern::RangeRuleForGolly)
            }
            _ => None,
        },
        Format::Rle if !rle::runs_alike_in_lifeviewer(world) => {
            Some(Concern::OddGenerationForLifeViewer)
        }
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
