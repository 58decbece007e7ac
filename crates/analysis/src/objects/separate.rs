//! Cuts a periodic pattern into as many objects as can each live alone.
//!
//! Cells that touch, and a newborn cell and its parents, are always one object. That leaves the
//! dead cells between such islands: where one island alone would cause a birth, it needs one of the
//! others there to prevent it. Which of them is a choice, so the choices are searched.

use super::cell::{Cell, Label, numbered};
use super::groups::{Gap, Groups, join_members};
use super::stepper::Stepper;
use lifeforms_core::{Cancel, Topology};

/// Roughly how many sites the search may look at before it takes the first choice every time.
const MAX_SITES: usize = 200_000;

/// The objects in one phase of a pattern that has this period in the plane.
pub fn separate(
    stepper: &Stepper,
    phase: &[Cell],
    generation: u64,
    period: u64,
    cancel: &Cancel,
) -> Option<Vec<Vec<Cell>>> {
    let mut groups = Groups::new(phase.len());
    let mut gaps = Vec::new();
    let mut cells = numbered(phase);
    for generation in generation..generation + period {
        cancel.check().ok()?;
        cells = stepper.step_labelled(&cells, Topology::INFINITE, generation, |site| {
            if !site.stays_dead() {
                return join_members(site, &mut groups);
            }
            let gap = Gap::new(site, &groups, generation);
            if gap.sides() > 1 {
                gaps.push(gap);
            }
            0
        });
    }
    for (label, cell) in (0..).zip(&cells) {
        groups.join(label, cell.label);
    }
    gaps = gaps.iter().map(|gap| gap.regrouped(&groups)).filter(|gap| gap.sides() > 1).collect();
    gaps.sort_unstable();
    gaps.dedup();
    let cost = gaps.len() + phase.len();
    let mut search = CutSearch { stepper, gaps, cancel, tries: MAX_SITES / cost, best: None };
    search.explore(groups)?;
    let best = search.best?;
    let part = |root| {
        let mut part: Vec<Cell> = best.members(root).map(|label| phase[label as usize]).collect();
        part.sort_unstable();
        part
    };
    Some(best.roots().map(part).collect())
}

struct CutSearch<'a> {
    stepper: &'a Stepper,
    gaps: Vec<Gap>,
    cancel: &'a Cancel,
    /// How many more choices may be made both ways.
    tries: usize,
    best: Option<Groups>,
}

impl CutSearch<'_> {
    fn explore(&mut self, mut groups: Groups) -> Option<()> {
        while self.best.as_ref().is_none_or(|best| groups.count() > best.count()) {
            self.cancel.check().ok()?;
            let before = groups.count();
            let mut choice = None;
            for gap in &self.gaps {
                let gap = gap.regrouped(&groups);
                let Some(dependant) = gap.dependant(self.stepper) else { continue };
                let others = gap.roots().filter(|&root| root != dependant);
                let others: Vec<Label> = others.collect();
                if others.len() == 1 || self.tries == 0 {
                    groups.join(dependant, *others.first()?);
                } else {
                    choice = Some((dependant, others));
                }
            }
            if groups.count() < before {
                continue;
            }
            let Some((dependant, others)) = choice else {
                self.best = Some(groups);
                break;
            };
            self.tries -= 1;
            for other in others {
                let mut groups = groups.clone();
                groups.join(dependant, other);
                self.explore(groups)?;
            }
            break;
        }
        Some(())
    }
}
