//! The lines at the foot of a sheet that say what its marks mean.

use super::Panel;
use crate::{DETAILED, Lettering, Overlay, Viewport};
use lifeforms_core::{Pattern, Rect, World, message};

/// The side of a line's sample cell, and the room between that and the words, in pixels.
pub const SAMPLE_SIDE: usize = 18;
pub const SAMPLE_GAP: usize = 8;

pub struct LegendLine {
    /// One cell, which has the mark.
    pub sample: Panel,
    pub meaning: String,
}

const CELL: Rect = Rect::new(0, 0, 1, 1);

pub fn sample_viewport() -> Viewport {
    Viewport::of(CELL, SAMPLE_SIDE as f64)
}

/// A line for each kind of mark that a panel has, and that can be seen at this cell size.
pub fn legend_of(panel: &Panel, cell_size: f64, lettering: &Lettering) -> Vec<LegendLine> {
    let has_life = panel.world.rule().has_life();
    let (cell, empty) = (Pattern::filled(CELL), Pattern::default());
    let line = |marks: &Overlay| {
        let (cells, mark, meaning) = match marks {
            Overlay::Ghost(_) => {
                (&cell, Overlay::Ghost(cell.clone()), message!("Differs from the first board"))
            }
            _ if cell_size < DETAILED => return None,
            Overlay::Born(_) => {
                let meaning = if has_life {
                    message!("About to be born")
                } else {
                    message!("About to change")
                };
                (&empty, Overlay::Born(cell.clone()), meaning)
            }
            Overlay::Dying(_) => {
                let meaning = if has_life {
                    message!("About to die")
                } else {
                    message!("About to be emptied")
                };
                (&cell, Overlay::Dying(cell.clone()), meaning)
            }
            _ => return None,
        };
        let world = World::default().with_pattern(cells);
        let sample = Panel { world, caption: Default::default(), marks: vec![mark] };
        Some(LegendLine { sample, meaning: lettering.words(&meaning) })
    };
    panel.marks.iter().filter_map(line).collect()
}
