//! The boards of Compare in one picture, or running together in one animation.

use super::{Panel, Sheet, frame_round};
use crate::Overlay;
use crate::export::storyboard::generations;
use crate::export::{ExportError, Request};
use lifeforms_analysis::{Budget, differences_between};
use lifeforms_core::{Cancel, Rect, Stop, World, grouped, message};

/// Several worlds side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// All at one generation.
    pub worlds: Vec<World>,
    /// The cells that every panel shows.
    pub area: Rect,
    /// Whether cells that differ from the first world's are tinted.
    pub marks_differences: bool,
}

impl Comparison {
    /// The panels of each frame in turn.
    pub(crate) fn frames(
        &self,
        step: u64,
        budget: Budget,
        cancel: &Cancel,
    ) -> impl Iterator<Item = Result<Vec<Panel>, Stop>> {
        let mut runs: Vec<_> =
            self.worlds.iter().map(|it| generations(it, step, budget, cancel)).collect();
        std::iter::repeat_with(move || {
            let worlds: Result<Vec<_>, _> = runs.iter_mut().filter_map(Iterator::next).collect();
            Ok(self.panels(&worlds?))
        })
    }

    /// A sheet with room for the captions of so many frames, so many generations apart.
    pub(crate) fn sheet(
        &self,
        request: &Request,
        frames: u64,
        step: u64,
    ) -> Result<Sheet, ExportError> {
        let mut panels = self.panels(&self.worlds);
        if frames > 1 {
            let first = &self.worlds[0];
            let max_cells = first.topology().area().area().min(9_999_999);
            let max_cells = max_cells.max(first.pattern().population());
            panels[0].caption[1] =
                counts(first.generation().saturating_add(frames.saturating_mul(step)), max_cells);
        }
        Sheet::new(request, |tiling| frame_round(tiling, self.area), &panels, 2)
    }

    pub(crate) fn panels(&self, worlds: &[World]) -> Vec<Panel> {
        let first = &worlds[0];
        let names_edges = worlds.iter().any(|world| world.topology() != first.topology());
        let panel = |world: &World| {
            let title = world.title(names_edges);
            let differing = || Overlay::Ghost(differences_between(first, world));
            let marks = Vec::from_iter(self.marks_differences.then(differing));
            let counts = counts(world.generation(), world.population());
            Panel { world: world.clone(), caption: [title.to_string(), counts], marks }
        };
        worlds.iter().map(panel).collect()
    }
}

fn counts(generation: u64, population: u128) -> String {
    message!("Generation {0}, population {1}", grouped(generation), grouped(population)).to_string()
}
