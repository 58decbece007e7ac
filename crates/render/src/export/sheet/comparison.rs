//! The boards of Compare in one picture, or running together in one animation.

use super::{Panel, Sheet, frame_round};
use crate::export::storyboard::generations;
use crate::export::{ExportError, Request};
use crate::{Lettering, Overlay};
use lifeforms_analysis::differences_between;
use lifeforms_core::{Cancel, Message, Rect, Stop, World, grouped, message};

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
        request: &Request,
        step: u64,
        cancel: &Cancel,
    ) -> impl Iterator<Item = Result<Vec<Panel>, Stop>> {
        let mut runs: Vec<_> =
            self.worlds.iter().map(|it| generations(it, step, request.budget, cancel)).collect();
        std::iter::repeat_with(move || {
            let worlds: Result<Vec<_>, _> = runs.iter_mut().filter_map(Iterator::next).collect();
            Ok(self.panels(&worlds?, &request.lettering))
        })
    }

    /// A sheet with room for the captions of so many frames, so many generations apart.
    pub(crate) fn sheet(
        &self,
        request: &Request,
        frames: u64,
        step: u64,
    ) -> Result<Sheet, ExportError> {
        let mut panels = self.panels(&self.worlds, &request.lettering);
        if frames > 1 {
            let first = &self.worlds[0];
            let max_cells = first.topology().area().area().min(9_999_999);
            let max_cells = max_cells.max(first.pattern().population());
            let last = first.generation().saturating_add(frames.saturating_mul(step));
            panels[0].caption[1] = request.lettering.words(&counts(last, max_cells));
        }
        Sheet::new(request, |tiling| frame_round(tiling, self.area), &panels, 2)
    }

    pub(crate) fn panels(&self, worlds: &[World], lettering: &Lettering) -> Vec<Panel> {
        let first = &worlds[0];
        let names_edges = worlds.iter().any(|world| world.topology() != first.topology());
        let panel = |world: &World| {
            let title = world.title(names_edges);
            let differing = || Overlay::Ghost(differences_between(first, world));
            let marks = Vec::from_iter(self.marks_differences.then(differing));
            let counts = counts(world.generation(), world.population());
            let caption = [title, counts].map(|line| lettering.words(&line));
            Panel { world: world.clone(), caption, marks }
        };
        worlds.iter().map(panel).collect()
    }
}

fn counts(generation: u64, population: u128) -> Message {
    message!("Generation {0}, population {1}", grouped(generation), grouped(population))
}
