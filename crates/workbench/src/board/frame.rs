//! All that a board's picture depends on, so that it is drawn again only when that changes.

use super::{Board, Gallery, Ghost, Inventory, cells_between};
use crate::challenge::Guides;
use crate::lenia;
use crate::prelude::*;
use lifeforms_analysis::{self as analysis, Check, Tally, differences_between};
use lifeforms_core::{Choice, DEFAULT_MEMORY_MB, Explanation, Options, Simulation};
use lifeforms_render::{DETAILED, Overlay, Palette, Scene, Viewport};

/// Cheap to make and to compare, however large the world.
pub struct Frame {
    world: World,
    earlier: Option<Vec<Pattern>>,
    ghost: Option<Ghost>,
    highlight: Option<(Tally, Arc<Inventory>)>,
    /// Of the sweep whose chosen outcome is tinted.
    gallery: Option<Arc<Gallery>>,
    marks: Option<Marks>,
    look: Look,
}

#[derive(PartialEq)]
struct Look {
    viewport: Viewport,
    palette: Palette,
    grid_lines: bool,
    selection: Vec<Rect>,
    cursor: Option<Point>,
    line: Option<[Point; 2]>,
    /// The step along the lane of a ghost that is a ship.
    lane: Option<Point>,
    marks_changes: bool,
    explained: Option<Point>,
}

impl Frame {
    pub fn of(board: &Board, settings: &Settings, dark: bool) -> Self {
        let Board { editor, view, insight, .. } = board;
        let world = board.world();
        let has_no_marks = world.rule().changes_most_cells();
        let has_room = has_no_marks || view.viewport().cell_size() >= DETAILED;
        let explains = board.pace(settings).explain && has_room;
        let is_explaining = explains && editor.ghost.is_none();
        let mut frame = Self::plain(world, view.viewport(), None, settings, dark);
        frame.earlier = settings.colour_by_age.then(|| view.earlier().to_vec());
        frame.ghost = editor.ghost.clone();
        frame.highlight = insight.highlighted().cloned().zip(insight.inventory_of(world).cloned());
        frame.gallery = board.sweeper.gallery().filter(|it| !it.tint.is_empty()).cloned();
        frame.look = Look {
            selection: editor.selected_pieces(world.topology()),
            cursor: editor.cursor.or(editor.caret()),
            line: editor.line(),
            lane: board.ghost_forecast.lane(),
            marks_changes: explains && !has_no_marks,
            explained: editor.pointed_cell(world.topology()).filter(|_| is_explaining),
            ..frame.look
        };
        frame
    }

    /// A world that has no editor.
    pub fn plain(
        world: &World,
        viewport: &Viewport,
        marks: Option<Marks>,
        settings: &Settings,
        dark: bool,
    ) -> Self {
        let look = Look {
            viewport: *viewport,
            palette: settings.palette.palette(dark),
            grid_lines: settings.grid_lines,
            selection: Vec::new(),
            cursor: None,
            line: None,
            lane: None,
            marks_changes: false,
            explained: None,
        };
        Self {
            world: world.clone(),
            earlier: None,
            ghost: None,
            highlight: None,
            gallery: None,
            marks,
            look,
        }
    }

    pub(crate) fn with_marks(self, marks: Option<Marks>) -> Self {
        Self { marks, ..self }
    }

    /// Why the cell that is pointed at will do what it does, if Explain is on.
    pub fn explanation(&self) -> Option<Explanation> {
        self.look.explained.map(|cell| self.world.explain(cell))
    }

    /// In Lenia, the weighted mean of that cell's neighbours.
    pub fn explained_mean(&self) -> Option<f64> {
        lenia::mean_around(&self.world, self.look.explained?)
    }

    pub fn viewport(&self) -> &Viewport {
        &self.look.viewport
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            grid_lines: self.look.grid_lines,
            earlier: self.earlier.as_deref(),
            overlays: self.overlays(),
            ..Scene::new(&self.world, self.look.palette)
        }
    }

    pub fn draw(&self) -> lifeforms_render::Picture {
        self.scene().draw(self.viewport())
    }

    fn overlays(&self) -> Vec<Overlay> {
        let mut overlays = match &self.marks {
            Some(marks) => marks.overlays(&self.world, self.viewport()),
            None => Vec::new(),
        };
        if let Some((tally, inventory)) = &self.highlight {
            overlays.push(Overlay::Highlight(inventory.cells_of(tally)));
        }
        if self.look.marks_changes {
            overlays.extend(self.coming_changes().into_iter().flatten());
        }
        let weights = self.look.explained.and_then(|cell| lenia::weights_around(&self.world, cell));
        if let Some(weights) = weights {
            overlays.push(Overlay::Weights(weights));
        } else if let Some(Explanation { mut neighbours, .. }) = self.explanation() {
            // There may be a million.
            let visible = self.viewport().visible();
            neighbours.retain(|&cell| visible.contains(cell));
            overlays.push(Overlay::Neighbours(neighbours));
        }
        overlays.extend(self.look.explained.map(Overlay::Cursor));
        overlays.extend(self.look.selection.iter().copied().map(Overlay::Selection));
        overlays.extend(self.gallery.as_ref().map(|gallery| Overlay::Places(gallery.tint.clone())));
        if let Some(ghost) = &self.ghost {
            overlays.extend(self.lane_of(ghost));
            let is_smooth = self.world.rule().lenia().is_some();
            let overlay = if is_smooth { Overlay::SmoothGhost } else { Overlay::Ghost };
            overlays.push(overlay(ghost.laid_on(self.world.topology())));
        }
        if let Some([from, to]) = self.look.line {
            let cells: Pattern = cells_between(self.world.rule(), from, to).into_iter().collect();
            overlays.push(Overlay::Ghost(cells.cropped(self.world.topology().area())));
        }
        overlays.extend(self.look.cursor.map(Overlay::Cursor));
        overlays
    }

    /// The line that a ship flies along, as far as the world is in view.
    fn lane_of(&self, ghost: &Ghost) -> Option<Overlay> {
        let area = self.viewport().visible().grown(1).intersection(self.world.topology().area())?;
        let from = Some(ghost.area().centre()).filter(|&middle| area.contains(middle))?;
        let step = self.look.lane?;
        let room = |step: i64, at: i64, low: i64, high: i64| {
            (if step < 0 { at - low } else { high - 1 - at }).checked_div(step.abs())
        };
        let across = room(step.x, from.x, area.x, area.right());
        let steps = across.into_iter().chain(room(step.y, from.y, area.y, area.bottom())).min()?;
        Some(Overlay::Lane([from, from + Point::new(step.x * steps, step.y * steps)]))
    }

    /// Steps only what is in view, and the rim of the world that may lie next to it.
    fn coming_changes(&self) -> Option<[Overlay; 2]> {
        let world = &self.world;
        if let Some(newest) = world.newest_row() {
            return coming_row(world, newest);
        }
        let range = world.rule().definition().range().into();
        let near = self.look.viewport.visible().grown(range);
        let mut now = world.pattern().cropped(near);
        let area = world.topology().area();
        if world.topology().wraps() && !near.encloses(area) {
            let rim: Pattern = sides_of(area, range)
                .into_iter()
                .filter_map(|side| side.intersection(near))
                .flat_map(Rect::points)
                .filter_map(|cell| world.topology().resolve(cell))
                .collect();
            now = now.overlaid(&world.pattern().within(&rim));
        }
        let options = Options::background(Choice::Direct, DEFAULT_MEMORY_MB);
        let now = world.with_pattern(&now);
        let mut simulation = Simulation::with_options(now.clone(), options);
        simulation.advance(1).ok()?;
        let changes = analysis::changes(&now, &simulation.world());
        Some([Overlay::Born(changes.born), Overlay::Dying(changes.dying)])
    }
}

/// The row that will be added. In a full world it has no place until the picture has scrolled.
fn coming_row(world: &World, newest: i64) -> Option<[Overlay; 2]> {
    let options = Options::background(Choice::Direct, DEFAULT_MEMORY_MB);
    let mut simulation = Simulation::with_options(world.newest_row_alone()?, options);
    simulation.advance(1).ok()?;
    let row = simulation.world().living_cells().translated(Point::new(0, newest + 1));
    Some([Overlay::Born(row.cropped(world.topology().area())), Overlay::Dying(Pattern::default())])
}

/// The strips of some thickness that surround an area.
fn sides_of(area: Rect, thickness: i64) -> [Rect; 4] {
    let outer = area.grown(thickness);
    [
        Rect { height: thickness, ..outer },
        Rect { y: area.bottom(), height: thickness, ..outer },
        Rect { x: outer.x, width: thickness, ..area },
        Rect { x: area.right(), width: thickness, ..area },
    ]
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let ages = |frame: &Self| frame.earlier.as_ref().map(Vec::len);
        let has_same_ghost = match (&self.ghost, &other.ghost) {
            (Some(ours), Some(theirs)) => ours.is_copy_of(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        let highlighted = |frame: &Self| frame.highlight.as_ref().map(|(tally, _)| tally.clone());
        // The earlier generations and the highlighted cells follow from the world.
        self.look == other.look
            && self.world.is_copy_of(&other.world)
            && has_same_ghost
            && self.gallery.as_ref().map(Arc::as_ptr) == other.gallery.as_ref().map(Arc::as_ptr)
            && self.marks == other.marks
            && ages(self) == ages(other)
            && highlighted(self) == highlighted(other)
    }
}

pub enum Marks {
    /// A tint on each cell that differs from these.
    DifferencesFrom(World),
    /// A dot on each missing cell, a cross on each extra one, and a frame round the one pointed at.
    Mistakes {
        check: Arc<Check>,
        pointed: Option<Point>,
    },
    Challenge(Box<Guides>),
}

impl Marks {
    fn overlays(&self, world: &World, viewport: &Viewport) -> Vec<Overlay> {
        let visible = viewport.visible();
        match self {
            Self::DifferencesFrom(other) => {
                let [ours, theirs] =
                    [world, other].map(|it| it.with_pattern(&it.pattern().cropped(visible)));
                vec![Overlay::Ghost(differences_between(&ours, &theirs))]
            }
            Self::Challenge(guides) => guides.overlays(viewport),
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
            (Self::Challenge(ours), Self::Challenge(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_core::testing::{any_topology, any_world, seeded};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn explain_marks_what_a_step_of_the_whole_world_changes_in_view(
            world in any_world(any_topology()),
            corner in (-60..10i64, -60..10i64),
            size in (1..70i64, 1..70i64),
        ) {
            prop_assume!(world.newest_row() != Some(world.topology().area().bottom() - 1));
            let view = Rect::new(corner.0, corner.1, size.0, size.1);
            let mut simulation = Simulation::new(world.clone());
            simulation.advance(1).unwrap();
            let whole = analysis::changes(&world, &simulation.world());
            let frame = Frame::plain(&world, &Viewport::of(view, DETAILED), None, &Settings::default(), false);
            let Some([Overlay::Born(born), Overlay::Dying(dying)]) = frame.coming_changes() else {
                panic!("there should be marks");
            };
            prop_assert_eq!(born.cropped(view), whole.born.cropped(view));
            prop_assert_eq!(dying.cropped(view), whole.dying.cropped(view));
        }
    }
}
