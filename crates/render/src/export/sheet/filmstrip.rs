//! A run of generations side by side, in one shared frame, so that movement shows.

use super::{Panel, Sheet, frame_round};
use crate::export::storyboard::{centred_on_torus, generations};
use crate::export::{ExportError, PictureKind, Request};
use crate::{DETAILED, Lettering, Overlay, upright_bounds};
use lifeforms_analysis::{Changes, changes};
use lifeforms_core::{Cancel, Message, Rect, Tiling, World, grouped, message};

/// The most generations after the first.
pub const MAX_STRIP_STEPS: u64 = 200;
/// A world no larger than this is shown whole, since its edges matter to what happens.
const MAX_SIDE_SHOWN_WHOLE: i64 = 32;

/// A run of generations side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filmstrip {
    /// How many generations follow the first.
    pub steps: u64,
    /// How many panels make a row. `None` is all that fit.
    pub columns: Option<usize>,
    /// Whether to mark the cells that are about to be born and to die.
    pub explains: bool,
}

impl Filmstrip {
    /// The sheet, its panels, and what the user should know about it.
    pub(crate) fn lay_out(
        &self,
        request: &Request,
        cancel: &Cancel,
    ) -> Result<(Sheet, Vec<Panel>, Option<Message>), ExportError> {
        if request.kind == PictureKind::Gif || self.steps > MAX_STRIP_STEPS {
            let refusal = message!(
                "a filmstrip is a PNG or an SVG of up to {0} generations",
                MAX_STRIP_STEPS
            );
            return Err(refusal.into());
        }
        let given = &request.document.world;
        let whole = given.topology().area();
        let is_shown_whole = whole.width.max(whole.height) <= MAX_SIDE_SHOWN_WHOLE;
        let first = if is_shown_whole { given.clone() } else { centred_on_torus(given) };
        // The last panel's marks tell of a generation that is not shown.
        let count = self.steps as usize + 1 + usize::from(self.explains);
        let worlds = generations(&first, 1, request.budget, cancel).take(count);
        let mut panels = self.panels(&worlds.collect::<Result<Vec<_>, _>>()?, &request.lettering);
        let tiling = given.rule().definition().tiling();
        let whole = frame_round(tiling, whole);
        let area = if is_shown_whole { whole } else { shared_frame(tiling, &panels, whole) };
        let sheet = Sheet::new(request, |_| area, &panels, self.columns.unwrap_or(usize::MAX))?;
        let mut warning = None;
        if self.explains && sheet.cell_size() < DETAILED {
            warning = Some(message!("the cells are too small for marks; choose larger ones"));
            for panel in &mut panels {
                panel.marks.clear();
            }
        }
        Ok((sheet, panels, warning))
    }

    fn panels(&self, worlds: &[World], lettering: &Lettering) -> Vec<Panel> {
        let panel = |index: usize| {
            let world = &worlds[index];
            let generation = message!("Generation {0}", grouped(world.generation()));
            let population = message!("Population {0}", grouped(world.population()));
            let mut marks = Vec::new();
            if self.explains && !world.rule().changes_most_cells() {
                let Changes { born, dying } = changes(world, &worlds[index + 1]);
                marks = vec![Overlay::Born(born), Overlay::Dying(dying)];
            }
            let caption = [generation, population].map(|line| lettering.words(&line));
            Panel { world: world.clone(), caption, marks }
        };
        (0..=self.steps as usize).map(panel).collect()
    }
}

/// All the cells and marks of every panel, with a margin as far as the world has one.
fn shared_frame(tiling: Tiling, panels: &[Panel], world: Rect) -> Rect {
    let mut bounds = Vec::new();
    for panel in panels {
        bounds.extend(upright_bounds(tiling, panel.world.pattern()));
        if let Some(Overlay::Born(born)) = panel.marks.first() {
            bounds.extend(upright_bounds(tiling, born));
        }
    }
    let cells = bounds.into_iter().reduce(Rect::union).unwrap_or(Rect::centred(3, 3));
    let margin = (cells.width.max(cells.height) / 40).max(1);
    cells.grown(margin).intersection(world).unwrap_or(world)
}
