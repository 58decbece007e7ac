//! What a user should know before relying on a written file: what it lacks, and who misreads it.

use crate::{Document, Format, macrocell, rle};
use lifeforms_core::rule::{StateColour, Stepping};
use lifeforms_core::{Message, Rule, World, grouped, message};

/// Golly starts a new row after so many characters of plaintext.
const GOLLY_LINE_LENGTH: i64 = 20_000;

const GOLLY_COORDINATE_BITS: u32 = 32;

/// Whether a format holds the rule, the grid, the generation and every state.
pub fn holds_everything(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell)
}

/// What `format` cannot hold of a document.
pub fn losses(document: &Document, format: Format) -> Vec<Message> {
    let original = &document.world;
    let mut lost = Vec::new();
    if holds_everything(format) {
        return lost;
    }
    if original.rule() != &Rule::life() {
        lost.push(message!(
            "{0} cannot hold the rule {1}, so it will open as Life",
            format,
            original.rule().to_string()
        ));
    }
    let dropped = original.pattern().population() - original.living_cells().population();
    if original.rule().lenia().is_some() {
        lost.push(message!(
            "{0} cannot hold shades, so it has the cells that are over half full",
            format
        ));
    } else if dropped > 0 {
        lost.push(match original.rule().definition().state_colour(2) {
            StateColour::Fading { .. } => message!(
                "{0} cannot hold more than two states, so {n} fading cell was dropped"
                    | "{0} cannot hold more than two states, so {n} fading cells were dropped" % dropped,
                format
            ),
            _ => message!("{0} cannot hold more than two states, so the cells in other states ({1}) were dropped", format, grouped(dropped)),
        });
    }
    let grid = original.topology();
    if format != Format::Csv && !grid.is_infinite() {
        lost.push(message!("{0} cannot hold the grid {1}", format, grid.to_string()));
    } else if grid.wraps() {
        lost.push(message!("CSV holds the world's size, but not that its edges join"));
    }
    if format == Format::Csv && document.has_notes() {
        lost.push(message!("{0} cannot hold the name, author or comments", format));
    }
    if original.generation() > 0 {
        lost.push(message!("{0} cannot hold the generation, {1}", format, original.generation()));
    }
    lost
}

/// Why Golly or LifeViewer would refuse or misread a world that is written in `format`.
pub fn trouble_elsewhere(world: &World, format: Format) -> Option<Message> {
    match format {
        // Neither has such rules, so no other format or generation would help.
        _ if world.rule().row_rule().is_some() => None,
        // Only Golly's hashing algorithms read macrocell, and none of them runs these rules.
        Format::Macrocell => match world.rule().definition().stepping() {
            Stepping::Bits(logic) if logic.alternates => Some(message!(
                "Golly refuses macrocell in a rule whose background flashes (B0 without S8); it opens RLE"
            )),
            Stepping::Sums(_) if !world.rule().definition().has_even_rle_corner() => {
                Some(message!("Golly refuses macrocell in a Larger than Life rule; it opens RLE"))
            }
            _ => None,
        },
        Format::Rle if !rle::runs_alike_in_lifeviewer(world) => Some(message!(
            "LifeViewer starts at generation 0, so it will run this odd generation differently; step once more first"
        )),
        Format::Plaintext => {
            let is_too_wide = world.pattern().bounds()?.width >= GOLLY_LINE_LENGTH;
            is_too_wide.then_some(message!(
                "Golly misreads plaintext rows this long; RLE has no such limit"
            ))
        }
        Format::Csv => None,
        Format::Rle | Format::Life106 => {
            let is_too_far =
                !macrocell::root_frame(GOLLY_COORDINATE_BITS).encloses(world.pattern().bounds()?);
            is_too_far.then_some(message!("Golly misreads {0} with cells 2^31 or more from the origin; macrocell (.mc) has no such limit", format))
        }
    }
}
