//! What is drawn over the boards of Compare and of Check My Answer.

use lifeforms_analysis::{Check, differing_cells};
use lifeforms_core::{Pattern, Point, Rect, World};
use lifeforms_render::Overlay;
use std::sync::Arc;

pub enum Marks {
    /// A tint on each cell that differs from these.
    DifferencesFrom(Pattern),
    /// A dot on each missing cell, a cross on each extra one, and a frame round the one pointed at.
    Mistakes { check: Arc<Check>, pointed: Option<Point> },
}

impl Marks {
    pub(super) fn overlays(&self, world: &World, visible: Rect) -> Vec<Overlay> {
        match self {
            Self::DifferencesFrom(other) => {
                let [ours, theirs] = [world.pattern(), other].map(|cells| cells.cropped(visible));
                vec![Overlay::Ghost(differing_cells(&ours, &theirs))]
            }
            Self::Mistakes { check, pointed } => {
                let mut overlays =
                    vec![Overlay::Born(check.missing.clone()), Overlay::Dying(check.extra.clone())];
                overlays.extend(pointed.map(Overlay::Cursor));
                overlays
            }
        }
    }
}

/// Only copies are equal, which takes no time to tell.
impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::DifferencesFrom(ours), Self::DifferencesFrom(theirs)) => ours.is_copy_of(theirs),
            (
                Self::Mistakes { check, pointed },
                Self::Mistakes { check: other_check, pointed: other_pointed },
            ) => Arc::ptr_eq(check, other_check) && pointed == other_pointed,
            _ => false,
        }
    }
}
