//! What the board shows.

use super::Workbench;
use super::edit::limited;
use crate::analysis::Forecast;
use crate::geometry::{Point, Rect, Topology};
use crate::pattern::Pattern;
use crate::render::{Camera, Overlay, Picture, Pixel, REMEMBERED_FRAMES, Scene, Viewport};
use crate::world::World;

const CLASSIC_CELL_SIZE: f64 = 5.0;
/// How close Fit goes to a small pattern in a large world, and how close on request.
const FIT_CELL_SIZE: f64 = 8.0;
const CLOSE_CELL_SIZE: f64 = 64.0;
/// The least part of the board that zooming out leaves a world.
const SMALLEST_SHARE: f64 = 0.3;
/// Fit shows the whole of a world no larger than this, and otherwise the pattern.
const LARGEST_SHOWN_WHOLE: u32 = 1024;

pub struct View {
    pub viewport: Viewport,
    /// Whether the whole world fills the board, and so should grow with it.
    is_fitted: bool,
    /// Whether Follow was switched on for this board only, and not by the user.
    is_follow_lent: bool,
    /// The frames before this one, latest first, while colouring by age.
    earlier: Vec<Pattern>,
}

impl View {
    pub fn new(topology: Topology) -> Self {
        Self {
            viewport: Viewport::of(topology.area(), CLASSIC_CELL_SIZE),
            is_fitted: true,
            is_follow_lent: false,
            earlier: Vec::new(),
        }
    }

    /// Where the user has put the view, unless it is fitted.
    pub fn camera(&self) -> Option<Camera> {
        (!self.is_fitted).then_some(self.viewport.camera)
    }
}

impl Workbench {
    pub fn viewport(&self) -> &Viewport {
        &self.view.viewport
    }

    pub fn resize(&mut self, size: [f64; 2], scale: f64) {
        self.view.viewport =
            Viewport { size: size.map(|side| side.max(1.0)), scale, ..self.view.viewport };
        self.board_jumped();
    }

    pub(super) fn look_from(&mut self, camera: Camera) {
        self.move_view(|viewport| viewport.camera = camera);
    }

    fn move_view(&mut self, change: impl FnOnce(&mut Viewport)) {
        change(&mut self.view.viewport);
        self.view.viewport.keep_near(self.world().topology.area());
        self.view.is_fitted = false;
    }

    pub fn pan(&mut self, pixels: Pixel) {
        self.move_view(|viewport| viewport.pan(pixels));
    }

    /// Zooms about a pixel, or else about the middle, but never until a finite world is a speck.
    pub fn zoom(&mut self, stops: i32, about: Option<Pixel>) {
        let area = self.world().topology.area();
        for _ in 0..stops.unsigned_abs().min(100) {
            let mut zoomed = *self.viewport();
            zoomed.zoom(stops.signum(), about.unwrap_or(zoomed.size.map(|side| side / 2.0)));
            let share =
                |axis: usize, cells: i64| cells as f64 * zoomed.cell_size() / zoomed.size[axis];
            if stops > 0 || share(0, area.width).max(share(1, area.height)) >= SMALLEST_SHARE {
                self.move_view(|viewport| *viewport = zoomed);
            }
        }
    }

    pub fn fit(&mut self) {
        let World { topology, pattern, .. } = self.world();
        let (width, height) = topology.size();
        if topology.is_finite() && (width.max(height) <= LARGEST_SHOWN_WHOLE || pattern.is_empty())
        {
            self.fit_world();
        } else {
            self.fit_pattern(FIT_CELL_SIZE);
        }
    }

    pub fn zoom_to_pattern(&mut self) {
        self.fit_pattern(CLOSE_CELL_SIZE);
    }

    pub(super) fn fit_world(&mut self) {
        self.view.viewport.fit(self.world().topology.area(), CLOSE_CELL_SIZE);
        self.view.is_fitted = true;
    }

    fn fit_pattern(&mut self, largest: f64) {
        match self.world().pattern.bounds() {
            Some(bounds) => {
                let margin = bounds.width.max(bounds.height) / 50 + 3;
                self.move_view(|viewport| viewport.fit(bounds.grown(margin), largest));
            }
            None => self.look_from(Camera::over(Rect::centred(2, 2), CLASSIC_CELL_SIZE)),
        }
    }

    pub fn set_follow(&mut self, follow: bool) {
        (self.settings.follow, self.view.is_follow_lent) = (follow, false);
        self.follow_pattern();
    }

    /// Follows this board's pattern, if it is one that would fly out of view.
    pub(super) fn follow_if_moving(&mut self) {
        let moves = matches!(self.forecast(), Some(Forecast::Repeats { displacement, .. }) if *displacement != Point::default());
        if moves && !self.settings.follow {
            (self.settings.follow, self.view.is_follow_lent) = (true, true);
        }
    }

    pub(super) fn end_lent_follow(&mut self) {
        self.settings.follow &= !std::mem::take(&mut self.view.is_follow_lent);
    }

    /// Moves as little as keeps the pattern in view, and zooms out only when it must.
    fn follow_pattern(&mut self) {
        if !self.settings.follow || self.view.is_fitted || self.drag.is_some() {
            return;
        }
        let Some(bounds) = self.world().pattern.bounds() else { return };
        let visible = self.viewport().visible();
        let wanted = bounds.grown(visible.width.min(visible.height) / 10);
        if wanted.width > visible.width || wanted.height > visible.height {
            self.fit_pattern(self.viewport().cell_size());
        } else {
            self.reveal(wanted);
        }
    }

    /// Pans just far enough to show an area that fits in the view.
    pub(super) fn reveal(&mut self, area: Rect) {
        let viewport = self.viewport();
        let shortfall = |axis: usize, start, end| {
            (-viewport.edge(axis, start)).max(0.0)
                + (viewport.size[axis] - viewport.edge(axis, end)).min(0.0)
        };
        let pixels = [shortfall(0, area.x, area.right()), shortfall(1, area.y, area.bottom())];
        if pixels != [0.0; 2] {
            self.pan(pixels);
        }
    }

    /// The part of the world in the middle of the view, at most so many cells each way.
    pub(super) fn middle_of_view(&self, side: i64) -> Rect {
        let world = self.world().topology.area();
        limited(self.viewport().visible().intersection(world).unwrap_or(world), side)
    }

    /// To be called when the board has changed other than by time passing.
    pub(super) fn board_jumped(&mut self) {
        self.view.earlier.clear();
        let topology = self.world().topology;
        self.selection =
            self.selection.filter(|&selection| topology.area().contains(selection.centre()));
        self.cursor = self.cursor.filter(|&cursor| topology.area().contains(cursor));
        if self.view.is_fitted && topology.is_finite() {
            self.fit_world();
        } else {
            self.move_view(|_| {});
        }
    }

    pub(super) fn board_moved_on(&mut self, before: &World) {
        let now = self.world();
        if !self.settings.colour_by_age
            || now.generation < before.generation
            || now.topology != before.topology
        {
            self.board_jumped();
        } else {
            self.view.earlier.insert(0, before.pattern.clone());
            self.view.earlier.truncate(REMEMBERED_FRAMES);
        }
        self.follow_pattern();
    }

    pub fn picture(&self, dark: bool) -> Picture {
        let mut overlays = self.insight_overlays();
        overlays
            .extend(self.selected_pieces().into_iter().map(|(piece, _)| Overlay::Selection(piece)));
        overlays.extend(
            self.ghost.as_ref().map(|ghost| Overlay::Ghost(ghost.laid_on(self.world().topology))),
        );
        overlays.extend(self.cursor.map(Overlay::Cursor));
        let scene = Scene {
            grid_lines: self.settings.grid_lines,
            earlier: self.settings.colour_by_age.then_some(&self.view.earlier),
            overlays,
            ..Scene::new(self.world(), self.settings.palette.palette(dark))
        };
        scene.draw(self.viewport())
    }
}
