//! Finds the groups of cells in a world that repeat. Such a group is called a body.
//!
//! A `labelled` run gathers the cells that act on each other into groups. Comparing every group's
//! cells with its past at every generation would be slow, so only a hash of them, the group's
//! signature, is compared. When a signature is seen a second time, the catalogue runs the cells
//! that the group started from by themselves, to check that they really repeat.

use super::catalogue::{Body, Catalogue, Piece};
use super::cell::{Cell, Label, cells_of};
use super::identity::Identity;
use super::labelled::LabelledRun;
use super::paths::{RequiredRun, required_run};
use lifeforms_core::{Cancel, Cancelled, Topology, World};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// How far to run: for `generations`, unless that means stepping more than `cells` in all.
#[derive(Clone, Copy)]
pub struct TrackLimits {
    pub generations: u64,
    pub cells: usize,
    /// A world with more cells than this is not run at all.
    pub population: u128,
}

impl TrackLimits {
    /// With a limit on the population at which a generation takes a few milliseconds.
    pub const fn new(generations: u64, cells: usize) -> Self {
        Self { generations, cells, population: 150_000 }
    }
}

/// A world's cells, sorted into periodic bodies and the rest.
#[derive(Default)]
pub struct Decomposition {
    pub bodies: Vec<Body>,
    /// The cells that are in none of them.
    pub loose: Vec<Cell>,
    /// The cells, in reading order, of each group that lives on without repeating. Some of them may
    /// be in bodies too, as the blocks of a gun are.
    pub active_groups: Vec<Vec<Cell>>,
    /// Whether the world is certain to be these bodies and nothing else for ever.
    pub is_final: bool,
    /// How far the world was run to find out.
    pub generations: u64,
    /// Roughly how much work it took to find out.
    pub cells_stepped: usize,
}

impl Decomposition {
    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.bodies.iter().flat_map(Body::identities)
    }

    /// Each object where it lies on the grid.
    pub fn pieces(&self, topology: Topology) -> impl Iterator<Item = Piece> {
        self.bodies.iter().flat_map(move |body| body.pieces(topology))
    }
}

/// What has been learned of a group. It is void once the group has grown past `size` members.
#[derive(Clone, Copy, Default)]
struct GroupInfo {
    size: usize,
    /// Its place among the bodies, once it is known to be one.
    body: Option<usize>,
    /// After a failed check, the catalogue is not asked again before this age.
    ask_from: u64,
}

struct Tracker<'a> {
    world: &'a World,
    catalogue: &'a mut Catalogue,
    cancel: &'a Cancel,
    /// The cells of the first generation. A label is a place in this list.
    start: Vec<Cell>,
    run: LabelledRun<'a>,
    /// Roughly how many cells have been stepped, counting the catalogue's checks that failed.
    cells_stepped: usize,
    /// For each root, what is known of its group.
    infos: Vec<GroupInfo>,
    /// For each label, the latest body that its cell was found to be in.
    body_of_label: Vec<Option<usize>>,
    /// Every root, size and signature seen so far, of groups that were not yet known to be bodies.
    signatures_seen: FxHashSet<(Label, usize, u64)>,
    /// Every body found, with one of its labels. One that has since become part of a larger body is
    /// still listed here, but `body_of_label` no longer points to it.
    bodies: Vec<(Label, Body)>,
}

/// The periodic bodies in a world, unless it has too many cells or the work is cancelled.
pub fn track(
    catalogue: &mut Catalogue,
    world: &World,
    limits: TrackLimits,
    cancel: &Cancel,
) -> Option<Decomposition> {
    if world.pattern().population() > limits.population {
        return None;
    }
    let start = cells_of(world.pattern());
    let count = start.len();
    let mut tracker = Tracker {
        world,
        catalogue,
        cancel,
        run: LabelledRun::new(world, &start),
        start,
        cells_stepped: 0,
        infos: vec![GroupInfo::default(); count],
        body_of_label: vec![None; count],
        signatures_seen: FxHashSet::with_capacity_and_hasher(count / 2, Default::default()),
        bodies: Vec::new(),
    };
    let is_final = tracker.follow(limits).ok()?;
    cancel.check().ok()?;
    Some(tracker.finish(is_final))
}

impl Tracker<'_> {
    /// Runs within the limits, and says whether the world proved to be bodies that never meet.
    fn follow(&mut self, limits: TrackLimits) -> Result<bool, Cancelled> {
        let mut last_join = 0;
        // This is costly to work out, and changes only when groups are joined.
        let mut cached_requirement = None;
        while self.run.age < limits.generations && self.cells_stepped <= limits.cells {
            self.cancel.check()?;
            let groups_before = self.run.groups.count();
            self.cells_stepped += self.run.cells.len() + self.run.roots.len() / 8;
            self.run.step(&self.catalogue.stepper);
            self.look_for_bodies()?;
            if self.run.groups.count() < groups_before {
                last_join = self.run.age;
                cached_requirement = None;
            }
            if self.is_all_bodies()
                && let Some(required) =
                    cached_requirement.get_or_insert_with(|| self.required_run())
                && self.run.age - last_join >= required.undisturbed
                && self.run.age > required.last_passing
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Has the catalogue check each group whose signature has been seen before.
    fn look_for_bodies(&mut self) -> Result<(), Cancelled> {
        for index in 0..self.run.roots.len() {
            let root = self.run.roots[index];
            let signature = self.run.take_signature(root);
            let info = self.info_on(root);
            let has_died = signature == 0;
            if info.body.is_some() || has_died || self.run.groups.root(root) != root {
                continue;
            }
            let has_recurred = !self.signatures_seen.insert((root, info.size, signature));
            if has_recurred && self.run.age >= info.ask_from {
                self.cancel.check()?;
                self.infos[root as usize] = GroupInfo { ask_from: 2 * self.run.age, ..info };
                if !self.recognise(root) {
                    self.cells_stepped += info.size * self.run.age as usize;
                }
            }
        }
        Ok(())
    }

    fn is_all_bodies(&self) -> bool {
        self.run.roots.iter().all(|&label| self.info_on(self.run.groups.root(label)).body.is_some())
    }

    fn info_on(&self, root: Label) -> GroupInfo {
        let info = self.infos[root as usize];
        let size = self.run.groups.size(root);
        if info.size == size { info } else { GroupInfo { size, ..GroupInfo::default() } }
    }

    /// Records a group as a body, if it is one.
    fn recognise(&mut self, root: Label) -> bool {
        let (topology, generation) = (self.world.topology(), self.world.generation());
        let cells = self.first_cells(root);
        let body =
            self.catalogue.recognise(cells, topology, generation, 2 * self.run.age, self.cancel);
        let Some(body) = body else { return false };
        let Some(root) = self.join_sparks(root, &body) else { return false };
        let index = self.bodies.len();
        for label in self.run.groups.members(root) {
            self.body_of_label[label as usize] = Some(index);
        }
        self.infos[root as usize] = GroupInfo { body: Some(index), ..self.info_on(root) };
        self.bodies.push((root, body));
        true
    }

    /// Joins a body's sparks to its group, and gives the new root.
    ///
    /// A spark dies without touching the object that threw it off, so it is in a group of its own.
    /// `None` if the board lacks a cell of the body, or a spark's group has other cells too.
    fn join_sparks(&mut self, root: Label, body: &Body) -> Option<Label> {
        let phase = &body.shape.orbit.phase;
        if self.world.topology().is_infinite() && phase.len() == self.run.groups.size(root) {
            return Some(root);
        }
        let mut roots = vec![root];
        for cell in body.place(phase, self.world.topology()) {
            roots.push(self.run.groups.root(self.start.binary_search(&cell).ok()? as Label));
        }
        let is_all_on_grid = roots.len() > phase.len();
        roots.sort_unstable();
        roots.dedup();
        let size: usize = roots.iter().map(|&root| self.run.groups.size(root)).sum();
        if is_all_on_grid && size == phase.len() { self.run.groups.join_all(roots) } else { None }
    }

    fn required_run(&self) -> Option<RequiredRun> {
        let indices = self.run.groups.roots().filter_map(|root| self.info_on(root).body);
        let bodies: Vec<&Body> = indices.map(|index| &self.bodies[index].1).collect();
        required_run(&bodies, self.world.topology(), self.cancel)
    }

    /// The first cells, in reading order, of each group that is alive and is not a body.
    fn active_groups(&self) -> Vec<Vec<Cell>> {
        let living = self.run.cells.iter().map(|cell| self.run.groups.root(cell.label));
        let roots: BTreeSet<_> = living.filter(|&root| self.info_on(root).body.is_none()).collect();
        let mut groups: Vec<_> = roots.into_iter().map(|root| self.first_cells(root)).collect();
        groups.iter_mut().for_each(|cells| cells.sort_unstable());
        groups
    }

    /// The cells that a group started from.
    fn first_cells(&self, root: Label) -> Vec<Cell> {
        self.run.groups.members(root).map(|label| self.start[label as usize]).collect()
    }

    fn finish(self, is_final: bool) -> Decomposition {
        let active_groups = if is_final { Vec::new() } else { self.active_groups() };
        let Self { body_of_label, start, bodies, cells_stepped, run, .. } = self;
        let is_current = |index: usize, label: Label| body_of_label[label as usize] == Some(index);
        let kept = bodies.into_iter().enumerate().filter(|(i, (label, _))| is_current(*i, *label));
        let loose = start.into_iter().zip(&body_of_label).filter(|(_, body)| body.is_none());
        Decomposition {
            bodies: kept.map(|(_, (_, body))| body).collect(),
            loose: loose.map(|(cell, _)| cell).collect(),
            active_groups,
            is_final,
            generations: run.age,
            cells_stepped,
        }
    }
}
