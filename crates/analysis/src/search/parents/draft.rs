//! A parent in the making.
//!
//! A small one is chosen in a single window. One that is too tall for that, goes round its world or
//! has proved hard is laid in overlapping tiles. Wherever a cell would then become the wrong thing,
//! a window around that fault is chosen again, until none is left.

use super::beam;
use super::lookahead::Lookahead;
use super::naturalness::{self, Costs};
use super::patch::{self, Outcomes};
use super::region::Region;
use super::window::{BORDER, FORBIDDEN, MAX_ROWS, Site, UNIT, Wanted, Window};
use lifeforms_core::{Cancel, Cancelled, Point, Rect, Symmetry};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const RIM: i64 = BORDER as i64;
/// The most free rows of a single window. The beam loses its way in taller ones.
const MAX_WINDOW_ROWS: i64 = 46;
const _: () = assert!(MAX_WINDOW_ROWS + 2 * RIM <= MAX_ROWS as i64);
const TILE_SIDE: i64 = 24;
const TILE_OVERLAP: i64 = 10;
/// What a fault costs where faults are allowed.
const PENALTY: i32 = 20 * UNIT as i32;
/// A window that mends a fault counts as a try at every place so near to it.
const NEAR: i64 = 4;
/// After so many tries at one place, the windows there grow no more.
const MAX_GROWTH: usize = 10;

/// `None` if a draft is a parent, and otherwise the faults that could not be mended.
pub type Faults = Option<Vec<Point>>;

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    pub costs: &'a Costs,
    pub beam_width: usize,
    /// How often the lookahead passes its messages each way.
    pub sweeps: u32,
    /// How many windows in a row may fail to mend anything.
    pub patience: u32,
    pub cancel: &'a Cancel,
}

pub struct Draft<'a> {
    rule: &'a Outcomes,
    region: Region,
    /// The region with its rim of dead cells, which `sites` lists row by row.
    extent: Rect,
    sites: Vec<Site>,
}

impl<'a> Draft<'a> {
    /// An empty parent for `child`.
    pub fn new(rule: &'a Outcomes, region: Region, child: &[Point]) -> Self {
        let extent = region.with_rim(RIM);
        let blank = |point| {
            let is_in_world = region.topology.resolve(point).is_some();
            let wanted = if is_in_world { Wanted::Dead } else { Wanted::Either };
            Site { wanted, ..Site::default() }
        };
        let mut draft = Self { rule, region, extent, sites: extent.points().map(blank).collect() };
        for &cell in child {
            draft.site_mut(region.place_of(cell)).wanted = Wanted::Alive;
        }
        draft
    }

    /// Keeps one of the world's cells dead, unless that is very costly.
    pub fn discourage(&mut self, cell: Point) {
        let place = self.region.place_of(cell);
        if self.region.area.contains(place) {
            self.site_mut(place).live_cost = (10.0 * UNIT) as i32;
        }
    }

    /// Gives each cell a small random cost of its own, so that near ties fall differently.
    pub fn jitter(&mut self, most: f32, rng: &mut impl Rng) {
        let most = (most * UNIT) as i32;
        for site in &mut self.sites {
            site.live_cost += rng.random_range(-most..=most);
        }
    }

    pub fn fits_one_window(&self) -> bool {
        let Region { area, wraps, .. } = self.region;
        wraps == [false; 2] && area.width.min(area.height) <= MAX_WINDOW_ROWS
    }

    /// Chooses all the cells in one window. A failure says nothing of where the trouble lies.
    pub fn fill_whole(&mut self, effort: Effort, rng: &mut impl Rng) -> Result<Faults, Cancelled> {
        let area = self.region.area;
        self.choose(area, area.grown(RIM), FORBIDDEN, effort, rng)?;
        Ok((!self.faults().is_empty()).then(Vec::new))
    }

    /// Chooses all the cells a tile at a time.
    pub fn fill_tiled(&mut self, effort: Effort, rng: &mut impl Rng) -> Result<Faults, Cancelled> {
        self.lay_tiles(effort, rng)?;
        // Where a natural choice has failed, any will do.
        let faults =
            self.mend(Effort { costs: &naturalness::lenient(effort.costs), ..effort }, rng)?;
        Ok((!faults.is_empty()).then_some(faults))
    }

    /// The live cells, in order, as the world has them.
    pub fn cells(&self) -> Vec<Point> {
        let living = self.region.area.points().filter(|&point| self.site(point).is_alive);
        let mut cells: Vec<_> = living.filter_map(|at| self.region.topology.resolve(at)).collect();
        cells.sort_unstable();
        cells
    }

    /// Sets the live cells, given as the world has them.
    pub fn place(&mut self, cells: &[Point]) {
        for &cell in cells {
            self.site_mut(self.region.place_of(cell)).is_alive = true;
        }
    }

    pub fn cost(&self, costs: &Costs) -> f32 {
        self.region.with_rim(1).points().map(|point| costs[self.patch_at(point)]).sum()
    }

    fn lay_tiles(&mut self, effort: Effort, rng: &mut impl Rng) -> Result<(), Cancelled> {
        let area = self.region.area;
        let stride = (TILE_SIDE - TILE_OVERLAP) as usize;
        for y in (area.y..area.bottom()).step_by(stride) {
            for x in (area.x..area.right()).step_by(stride) {
                let tile = self.fitted(Rect::square(Point::new(x, y), TILE_SIDE));
                // What lies to the right and below is left to later tiles.
                let judged = Rect::square(Point::new(x - RIM, y - RIM), TILE_SIDE + RIM - 1);
                if !self.faults_in(tile.grown(1)).is_empty() {
                    self.choose(tile, judged, PENALTY, effort, rng)?;
                }
            }
        }
        Ok(())
    }

    /// The more often a place has been tried, the larger are its window and its beam.
    fn mend(&mut self, effort: Effort, rng: &mut impl Rng) -> Result<Vec<Point>, Cancelled> {
        let mut faults = self.faults();
        let mut fewest = faults.len();
        let mut failures = 0;
        let mut tries = vec![0; self.sites.len()];
        while failures < effort.patience
            && let Some(&fault) = faults.choose(rng)
        {
            let growth = tries[self.index(fault)].min(MAX_GROWTH);
            let reach = rng.random_range(5..=8) + growth as i64;
            let shift = Point::new(rng.random_range(-2..=2), rng.random_range(-2..=2));
            let area = self.fitted(Rect::square(fault + shift, 1).grown(reach));
            let beam_width = effort.beam_width * (1 + growth / 3);
            let before = self.sites.clone();
            self.choose(area, area.grown(RIM), PENALTY, Effort { beam_width, ..effort }, rng)?;
            // One more fault is put up with, as a way out of a dead end.
            match self.faults() {
                after if after.len() <= faults.len() + 1 => faults = after,
                _ => self.sites = before,
            }
            let near = Rect::square(fault, 1).grown(NEAR).points();
            for point in near.filter(|&point| self.extent.contains(self.region.wrapped(point))) {
                tries[self.index(point)] += 1;
            }
            failures = if faults.len() < fewest { 0 } else { failures + 1 };
            fewest = fewest.min(faults.len());
        }
        Ok(faults)
    }

    /// An area cut to the region, and short enough not to meet itself round the world.
    fn fitted(&self, wanted: Rect) -> Rect {
        let fit = |wraps, start: i64, length: i64, plot_start: i64, plot_length: i64| {
            if wraps {
                let excess = (length - (plot_length - RIM)).max(0);
                (start + excess / 2, length - excess)
            } else {
                let first = start.clamp(plot_start, plot_start + plot_length - 1);
                (first, (start + length).clamp(first + 1, plot_start + plot_length) - first)
            }
        };
        let Region { area, wraps, .. } = self.region;
        let (x, width) = fit(wraps[0], wanted.x, wanted.width, area.x, area.width);
        let (y, height) = fit(wraps[1], wanted.y, wanted.height, area.y, area.height);
        Rect::new(x, y, width, height)
    }

    /// Chooses an area's cells afresh, in a random orientation. Only faults in `judged` count.
    ///
    /// If faults are forbidden and the beam cannot avoid them, the cells stay as they are.
    fn choose(
        &mut self,
        area: Rect,
        judged: Rect,
        penalty: i32,
        effort: Effort,
        rng: &mut impl Rng,
    ) -> Result<(), Cancelled> {
        let transpose = area.height > area.width + rng.random_range(-2..2);
        let symmetry = Symmetry { transpose, negate_x: rng.random(), negate_y: rng.random() };
        let frame = symmetry.apply_to_rect(area.grown(RIM));
        let column_and_row = |point| {
            let Point { x, y } = symmetry.apply(point) - frame.corner();
            (x as usize, y as usize)
        };
        let rule = patch::turned(self.rule, symmetry);
        let costs = patch::turned(effort.costs, symmetry);
        let rows = frame.height as usize;
        let mut window = Window::new(frame.width as usize, rows, &rule, &costs, penalty);
        for point in area.grown(RIM).points() {
            let (x, y) = column_and_row(point);
            let site = self.site(point);
            let wanted = if judged.contains(point) { site.wanted } else { Wanted::Either };
            window.sites[x * rows + y] = Site { wanted, ..site };
        }
        let lookahead = Lookahead::new(&window, effort.sweeps, effort.cancel)?;
        let Some(columns) = beam::choose(&window, &lookahead, effort.beam_width, effort.cancel)?
        else {
            return Ok(());
        };
        for point in area.points() {
            let (x, y) = column_and_row(point);
            self.site_mut(point).is_alive = columns[x] >> y & 1 == 1;
        }
        Ok(())
    }

    fn faults(&self) -> Vec<Point> {
        self.faults_in(self.region.with_rim(1))
    }

    /// The cells of an area that would become the wrong thing.
    fn faults_in(&self, area: Rect) -> Vec<Point> {
        let is_right = |point| self.site(point).wanted.allows(self.rule[self.patch_at(point)]);
        area.points().filter(|&point| !is_right(point)).collect()
    }

    fn patch_at(&self, point: Point) -> usize {
        patch::number(|offset| self.site(point + offset).is_alive)
    }

    fn site(&self, point: Point) -> Site {
        self.sites[self.index(point)]
    }

    fn site_mut(&mut self, point: Point) -> &mut Site {
        let index = self.index(point);
        &mut self.sites[index]
    }

    fn index(&self, point: Point) -> usize {
        let Point { x, y } = self.region.wrapped(point) - self.extent.corner();
        (y * self.extent.width + x) as usize
    }
}
