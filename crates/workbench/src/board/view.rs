//! Which part of a board is in sight, and how large.

use lifeforms_core::{Pattern, Point, Rect, Tiling, Topology, World};
use lifeforms_render::{Camera, Framing, Pixel, REMEMBERED_FRAMES, Viewport, upright_bounds};

const CLASSIC_CELL_SIZE: f64 = 5.0;
/// How close Fit goes to a small pattern in a large world, and how close on request.
const FIT_CELL_SIZE: f64 = 8.0;
const CLOSE_CELL_SIZE: f64 = 64.0;
/// The cell sizes at which hexagons and triangles are plainly what they are.
const MIN_SHAPE_SIZE: f64 = 8.0;
const SHAPE_SIZE: f64 = 16.0;
/// The least part of the board that zooming out leaves a world.
const MIN_SHARE: f64 = 0.3;
/// Fit shows the whole of a world no larger than this, and otherwise the pattern.
const MAX_SIDE_SHOWN_WHOLE: u32 = 1024;

pub struct View {
    viewport: Viewport,
    topology: Topology,
    /// Whether the whole world fills the board, and so should grow with it.
    is_fitted: bool,
    /// What the board keeps showing whatever its size, until the user moves the view.
    held: Option<Framing>,
    /// The generations just before this one, latest first, while colouring by age.
    earlier: Vec<Pattern>,
    /// In a game of rows, where the newest was when the view last followed it.
    newest_row: Option<i64>,
}

impl View {
    pub fn new(world: &World) -> Self {
        Self {
            viewport: Viewport {
                tiling: world.rule().definition().tiling(),
                ..Viewport::of(world.topology().area(), CLASSIC_CELL_SIZE)
            },
            topology: world.topology(),
            is_fitted: true,
            held: None,
            earlier: Vec::new(),
            newest_row: world.newest_row(),
        }
    }

    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The same view of a board with another tiling. If this one is fitted, so is that.
    pub(crate) fn viewport_in(&self, tiling: Tiling) -> Viewport {
        let mut viewport = Viewport { tiling, ..self.viewport };
        if self.is_fitted && self.topology.is_finite() && tiling != self.viewport.tiling {
            viewport.fit(self.topology.area(), CLOSE_CELL_SIZE);
        }
        viewport
    }

    pub(crate) fn set_tiling(&mut self, tiling: Tiling) {
        self.viewport = self.viewport_in(tiling);
    }

    /// Where the user has put the view, unless it is fitted.
    pub fn camera(&self) -> Option<Camera> {
        (!self.is_fitted).then_some(self.viewport.camera)
    }

    pub fn resize(&mut self, size: [f64; 2], scale: f64) {
        self.viewport.size = size.map(|side| side.max(1.0));
        self.viewport.scale = scale;
        self.set_topology(self.topology);
    }

    pub(crate) fn set_topology(&mut self, topology: Topology) {
        self.topology = topology;
        if self.is_fitted && topology.is_finite() {
            self.fit_world();
        } else if let Some(framing) = self.held {
            self.hold(framing);
        } else {
            self.after_moving();
        }
    }

    fn after_moving(&mut self) {
        self.viewport.keep_near(self.topology.area());
        self.is_fitted = false;
        self.held = None;
    }

    /// What is in sight, unless the view is fitted.
    pub(crate) fn framing(&self) -> Option<Framing> {
        (!self.is_fitted).then(|| self.held.unwrap_or(Framing::of(&self.viewport)))
    }

    /// The framing to keep with some cells. There is none if it would not show them.
    pub(crate) fn framing_of(&self, cells: &Pattern) -> Option<Framing> {
        self.framing().filter(|_| !cells.cropped(self.viewport.visible()).is_empty())
    }

    pub(crate) fn hold(&mut self, framing: Framing) {
        self.look_from(framing.camera(self.viewport.size));
        self.held = Some(framing);
    }

    pub(crate) fn held(&self) -> Option<Framing> {
        self.held
    }

    /// Draws back, with room to spare, if cells within a limit have come to the edge of the view.
    pub(crate) fn widen(&mut self, world: &World, limit: Rect) {
        let visible = self.viewport.visible();
        let cells = world.pattern().cropped(limit).bounds();
        let needed = cells.and_then(|cells| cells.grown(1).intersection(limit));
        let Some(needed) = needed.filter(|&needed| !visible.encloses(needed)) else { return };
        let both = self.held.map_or(needed, |held| held.area().union(needed));
        let roomy = both.grown(both.width.max(both.height) / 4);
        match roomy.intersection(limit).unwrap_or(limit) {
            // With its edges in sight, the world is best shown as it always is.
            area if area.encloses(self.topology.area()) => self.fit_world(),
            area => self.hold(Framing::of_area(area)),
        }
    }

    /// Comes close enough to tell hexagons or triangles, if need be by leaving some cells out.
    pub(crate) fn reveal_shapes(&mut self, world: &World, may_crop: bool) {
        let tiling = self.viewport.tiling;
        if tiling == Tiling::Square || self.viewport.cell_size() >= MIN_SHAPE_SIZE {
            return;
        }
        let middle = Rect::square(self.topology.area().centre(), 1);
        let mut close = self.viewport;
        match upright_bounds(tiling, world.pattern()) {
            Some(bounds) => close.fit_upright(bounds.grown(3), SHAPE_SIZE),
            None => close.fit(middle, SHAPE_SIZE),
        }
        if close.cell_size() >= MIN_SHAPE_SIZE {
            self.look_from(close.camera);
        } else if may_crop && self.is_fitted {
            self.look_from(Camera::over(middle, MIN_SHAPE_SIZE));
        }
    }

    /// Shows a framing if there is one, and otherwise fits the world.
    pub fn show(&mut self, framing: Option<Framing>, world: &World) {
        match framing {
            Some(framing) => self.hold(framing),
            None => {
                self.fit(world);
                self.reveal_shapes(world, false);
            }
        }
    }

    pub(crate) fn look_from(&mut self, camera: Camera) {
        self.viewport.camera = camera;
        self.after_moving();
    }

    pub(crate) fn centre_on(&mut self, cell: Point) {
        self.look_from(Camera::over(Rect::square(cell, 1), self.viewport.cell_size()));
    }

    pub(crate) fn zoom_to(&mut self, cell_size: f64) {
        let middle = self.viewport.cell_at(self.viewport.size.map(|side| side / 2.0));
        self.look_from(Camera::over(Rect::square(middle, 1), cell_size));
    }

    pub(crate) fn pan(&mut self, pixels: Pixel) {
        self.viewport.pan(pixels);
        self.after_moving();
    }

    /// Pans as an arrow key does.
    pub(crate) fn nudge(&mut self, direction: Point, far: bool) {
        let pixels = (self.viewport.size[0] / if far { 2.0 } else { 10.0 }).round();
        self.pan([direction.x, direction.y].map(|sign| -pixels * sign as f64));
    }

    /// Zooms about a pixel, or else about the middle, but never until a finite world is a speck.
    pub(crate) fn zoom(&mut self, stops: i32, about: Option<Pixel>) {
        let area = self.topology.area();
        let about = about.unwrap_or(self.viewport.size.map(|side| side / 2.0));
        for _ in 0..stops.unsigned_abs().min(100) {
            let mut zoomed = self.viewport;
            zoomed.zoom(stops.signum(), about);
            let share =
                |axis: usize, cells: i64| cells as f64 * zoomed.cell_size() / zoomed.size[axis];
            if stops > 0 || share(0, area.width).max(share(1, area.height)) >= MIN_SHARE {
                self.look_from(zoomed.camera);
            }
        }
    }

    pub fn fit(&mut self, world: &World) {
        let (width, height) = self.topology.size();
        let is_small = width.max(height) <= MAX_SIDE_SHOWN_WHOLE;
        if self.topology.is_finite() && (is_small || world.pattern().is_empty()) {
            self.fit_world();
        } else if let Some(y) = world.newest_row().filter(|_| !self.topology.is_finite()) {
            self.fit_rows(world.pattern().bounds().unwrap_or(Rect::new(0, y, 1, 1)));
        } else {
            self.fit_pattern(world, FIT_CELL_SIZE);
        }
    }

    /// A picture of rows grows downward, so it begins at the top. Both ends of a short row are shown.
    fn fit_rows(&mut self, picture: Rect) {
        let (area, max_cell_size) = match self.topology.size().0 {
            1..=MAX_SIDE_SHOWN_WHOLE => {
                (Rect { y: picture.y, height: picture.height, ..self.topology.area() }, SHAPE_SIZE)
            }
            _ => (picture, FIT_CELL_SIZE),
        };
        let shown = area.grown(area.width.max(area.height) / 50 + 2);
        self.viewport.fit(shown, max_cell_size);
        let [_, top, ..] = self.viewport.sides_of(shown);
        self.viewport.pan([0.0, -top]);
        self.hold(Framing::of(&self.viewport));
    }

    pub(crate) fn zoom_to_pattern(&mut self, world: &World) {
        self.fit_pattern(world, CLOSE_CELL_SIZE);
    }

    /// Shows the whole of a finite world.
    pub(crate) fn fit_world(&mut self) {
        self.viewport.fit(self.topology.area(), CLOSE_CELL_SIZE);
        self.is_fitted = true;
        self.held = None;
    }

    fn fit_pattern(&mut self, world: &World, max_cell_size: f64) {
        match upright_bounds(self.viewport.tiling, world.pattern()) {
            Some(bounds) => {
                let margin = bounds.width.max(bounds.height) / 50 + 3;
                self.viewport.fit_upright(bounds.grown(margin), max_cell_size);
                self.after_moving();
            }
            None => self.look_from(Camera::over(Rect::centred(2, 2), CLASSIC_CELL_SIZE)),
        }
    }

    /// Moves as little as keeps the pattern in view, and zooms out only when it must.
    pub(crate) fn follow(&mut self, world: &World) {
        if self.is_fitted {
            return;
        }
        let Some(bounds) = world.pattern().bounds() else { return };
        let visible = self.viewport.visible();
        let wanted = bounds.grown(visible.width.min(visible.height) / 10);
        let [left, top, right, bottom] = self.viewport.sides_of(wanted);
        let [width, height] = self.viewport.size;
        if right - left > width || bottom - top > height {
            self.fit_pattern(world, self.viewport.cell_size());
        } else {
            self.reveal(wanted);
        }
    }

    /// Scrolls up or down with the newest row of a game of rows, unless the user has looked away.
    pub(crate) fn follow_newest_row(&mut self, world: &World) {
        let now = world.newest_row();
        let Some((before, now)) = std::mem::replace(&mut self.newest_row, now).zip(now) else {
            return;
        };
        let visible = self.viewport.visible();
        if self.is_fitted || !(visible.y..visible.bottom()).contains(&before) {
            return;
        }
        let margin = (visible.height / 20).max(1);
        let last = (now + margin).min(self.topology.area().bottom() - 1);
        let top = world.pattern().bounds().map_or(now, |picture| picture.y);
        let side =
            |y: i64, side: usize| self.viewport.sides_of(Rect { y, height: 1, ..visible })[side];
        // How far the board must move down for the last row to be at its foot, or the top in sight.
        let to_last = self.viewport.size[1] - side(last, 3);
        let to_top = -side((top - margin).max(self.topology.area().y), 1);
        if now > before && to_last < 0.0 {
            self.pan([0.0, to_last]);
        } else if now < before && top < visible.y && to_last > 0.0 {
            self.pan([0.0, to_last.min(to_top)]);
        }
    }

    /// Takes note of a newest row that the user has drawn or opened, which moves no view.
    pub(crate) fn note_newest_row(&mut self, world: &World) {
        self.newest_row = world.newest_row();
    }

    /// Moves the view only if an area is partly out of sight, or its cells cannot be told apart.
    pub(crate) fn bring_into_sight(&mut self, area: Rect) {
        let [left, top, right, bottom] = self.viewport.sides_of(area);
        let [width, height] = self.viewport.size;
        if self.viewport.cell_size() < 1.0 || right - left > width || bottom - top > height {
            self.viewport.fit(area.grown(3), self.viewport.cell_size().max(CLASSIC_CELL_SIZE));
            self.after_moving();
        } else {
            self.reveal(area);
        }
    }

    /// Pans just far enough to show an area that fits in the view.
    pub(crate) fn reveal(&mut self, area: Rect) {
        let [left, top, right, bottom] = self.viewport.sides_of(area);
        let shortfall = |start: f64, end: f64, side: f64| (-start).max(0.0) + (side - end).min(0.0);
        let [width, height] = self.viewport.size;
        let pixels = [shortfall(left, right, width), shortfall(top, bottom, height)];
        if pixels != [0.0; 2] {
            self.pan(pixels);
        }
    }

    /// The part of the world that is in sight.
    pub fn visible_world(&self) -> Rect {
        let world = self.topology.area();
        self.viewport.visible().intersection(world).unwrap_or(world)
    }

    pub(super) fn earlier(&self) -> &[Pattern] {
        &self.earlier
    }

    pub(super) fn remember_age(&mut self, previous: &Pattern) {
        self.earlier.insert(0, previous.clone());
        self.earlier.truncate(REMEMBERED_FRAMES);
    }

    pub(super) fn forget_ages(&mut self) {
        self.earlier.clear();
    }
}
