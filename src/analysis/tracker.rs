//! Finds the periodic groups in a world by running it with a label on every cell.
//!
//! Cells start in groups of their own, and groups are joined when they act on each other. So a
//! glider that flies past a blinker stays apart from it, and a queen bee gathers in its two blocks.
//! Each group's cells are summed up in a signature that ignores where they are. When a signature
//! comes round again, the catalogue is asked about the cells that the group started from.

use super::catalogue::{Body, Catalogue};
use super::gap::{Gap, join_members};
use super::groups::{Groups, Label};
use super::paths::{Probation, probation};
use super::stepper::{Cell, cells_of, numbered};
use super::watch::Watch;
use crate::world::World;
use rustc_hash::FxHashSet;

/// How far to run: for `generations`, unless that means stepping more than `cells` in all.
#[derive(Clone, Copy)]
pub struct Reach {
    pub generations: u64,
    pub cells: usize,
    /// A world with more cells than this is not run at all.
    pub population: u128,
}

impl Reach {
    /// For a world of which one generation takes several milliseconds at most.
    pub const fn new(generations: u64, cells: usize) -> Self {
        Self { generations, cells, population: 150_000 }
    }
}

pub struct Sighting {
    pub bodies: Vec<Body>,
    /// The cells that are in none of them.
    pub loose: Vec<Cell>,
    /// Whether the world is certain to be these bodies and nothing else for ever.
    pub is_final: bool,
}

/// What has been learned of a group. It holds only while the group still has `size` members.
#[derive(Clone, Copy, Default)]
struct Notes {
    size: usize,
    body: Option<usize>,
    /// The age at which the catalogue is worth asking again.
    ask_from: u64,
}

struct Tracker<'a> {
    world: &'a World,
    catalogue: &'a mut Catalogue,
    watch: Watch<'a>,
    start: Vec<Cell>,
    cells: Vec<Cell>,
    age: u64,
    /// Roughly how many cells have been stepped, here and in vain by the catalogue.
    stepped: usize,
    groups: Groups,
    roots: Vec<Label>,
    /// These three are by label.
    signatures: Vec<u64>,
    notes: Vec<Notes>,
    owners: Vec<Option<usize>>,
    /// The root, size and signature of every open group at every age.
    seen: FxHashSet<(Label, usize, u64)>,
    /// Gaps among three groups or more. Should two be joined, a third may prove to have hindered them.
    crossings: FxHashSet<Gap>,
    /// Each with one of its cells. A later body takes the place of any that it contains.
    bodies: Vec<(Label, Body)>,
}

/// The periodic bodies in a world, unless it has too many cells or the watch runs out.
pub fn track(
    catalogue: &mut Catalogue,
    world: &World,
    reach: Reach,
    watch: Watch,
) -> Option<Sighting> {
    if world.pattern.population() > reach.population {
        return None;
    }
    let mut tracker = Tracker::new(catalogue, world, watch);
    let (mut last_join, mut is_final) = (0, false);
    let mut terms: Option<Option<Probation>> = None;
    while !is_final && tracker.age < reach.generations && tracker.stepped <= reach.cells {
        watch.check()?;
        tracker.stepped += tracker.cells.len() + tracker.roots.len() / 8;
        let before = tracker.groups.count();
        tracker.step();
        let is_all_known = tracker.review()?;
        if tracker.groups.count() < before {
            (last_join, terms) = (tracker.age, None);
        }
        if is_all_known {
            let terms = *terms.get_or_insert_with(|| tracker.probation());
            let is_served =
                |t: Probation| tracker.age - last_join >= t.quiet && tracker.age > t.passing;
            is_final = terms.is_some_and(is_served);
        }
    }
    watch.check()?;
    Some(tracker.finish(is_final))
}

impl<'a> Tracker<'a> {
    fn new(catalogue: &'a mut Catalogue, world: &'a World, watch: Watch<'a>) -> Self {
        let start = cells_of(&world.pattern);
        let count = start.len();
        Self {
            world,
            catalogue,
            watch,
            cells: numbered(&start),
            start,
            age: 0,
            stepped: 0,
            groups: Groups::new(count),
            roots: (0..count as Label).collect(),
            signatures: vec![0; count],
            notes: vec![Notes::default(); count],
            owners: vec![None; count],
            seen: FxHashSet::with_capacity_and_hasher(count / 2, Default::default()),
            crossings: FxHashSet::default(),
            bodies: Vec::new(),
        }
    }

    fn step(&mut self) {
        let Self { groups, signatures, crossings, .. } = self;
        let mut checked_at = groups.count();
        let stepper = &self.catalogue.stepper;
        let generation = self.world.generation % 2 + self.age;
        let beat = stepper.beat(generation) as usize;
        self.cells = stepper.step_labelled(&self.cells, self.world.topology, generation, |site| {
            let label = match site.only_label() {
                Some(label) => label,
                None if site.stays_dead() && !stepper.hides_birth(site.square, generation) => 0,
                None if site.stays_dead() => {
                    let gap = Gap::new(site, groups, generation);
                    if gap.dependant(stepper).is_some() {
                        join_members(site, groups);
                    } else if gap.sides() > 2 {
                        crossings.insert(gap);
                    }
                    0
                }
                None => join_members(site, groups),
            };
            let view = site.square << 9 | usize::from(site.state) << 1 | beat;
            let share = scrambled(view * usize::from(site.state != 0));
            signatures[label as usize] = signatures[label as usize].wrapping_add(share);
            label
        });
        while groups.count() < std::mem::replace(&mut checked_at, groups.count()) {
            crossings.retain(|gap| {
                let gap = gap.regrouped(groups);
                let is_hindered = gap.dependant(stepper).is_some();
                if is_hindered {
                    gap.roots().reduce(|a, b| groups.join(a, b));
                }
                !is_hindered && gap.sides() > 2
            });
        }
        self.cells.iter_mut().for_each(|cell| cell.label = groups.root(cell.label));
        self.roots.retain(|&label| {
            let root = groups.root(label);
            let signature = std::mem::take(&mut signatures[label as usize]);
            signatures[root as usize] = signatures[root as usize].wrapping_add(signature);
            root == label
        });
        self.age += 1;
    }

    /// Looks into each group that seems to repeat, and says whether every group is now known.
    fn review(&mut self) -> Option<bool> {
        for index in 0..self.roots.len() {
            let root = self.roots[index];
            let signature = std::mem::take(&mut self.signatures[root as usize]);
            let notes = self.notes_on(root);
            let is_open = notes.body.is_none() && signature != 0 && self.groups.root(root) == root;
            if is_open
                && !self.seen.insert((root, notes.size, signature))
                && self.age >= notes.ask_from
            {
                self.watch.check()?;
                self.notes[root as usize] = Notes { ask_from: 2 * self.age, ..notes };
                if self.recognise(root).is_none() {
                    self.stepped += notes.size * self.age as usize;
                }
            }
        }
        Some(self.roots.iter().all(|&label| self.notes_on(self.groups.root(label)).body.is_some()))
    }

    fn notes_on(&self, root: Label) -> Notes {
        let (notes, size) = (self.notes[root as usize], self.groups.size(root));
        if notes.size == size { notes } else { Notes { size, ..Notes::default() } }
    }

    fn recognise(&mut self, root: Label) -> Option<()> {
        let World { topology, generation, .. } = *self.world;
        let cells = self.groups.members(root).map(|label| self.start[label as usize]).collect();
        let body =
            self.catalogue.recognise(cells, topology, generation, 2 * self.age, self.watch)?;
        let root = self.adopt_sparks(root, &body)?;
        let index = Some(self.bodies.len());
        self.groups.members(root).for_each(|label| self.owners[label as usize] = index);
        self.notes[root as usize] = Notes { body: index, ..self.notes_on(root) };
        self.bodies.push((root, body));
        Some(())
    }

    /// Makes a group exactly the cells of a body, if whole other groups are all that it lacks.
    ///
    /// Those are sparks, which die without touching the object that threw them off.
    fn adopt_sparks(&mut self, root: Label, body: &Body) -> Option<Label> {
        let phase = &body.shape.orbit.phase;
        if self.world.topology.is_infinite() && phase.len() == self.groups.size(root) {
            return Some(root);
        }
        let mut roots = vec![root];
        for cell in body.place(phase, self.world.topology) {
            roots.push(self.groups.root(self.start.binary_search(&cell).ok()? as Label));
        }
        let is_placed = roots.len() > phase.len();
        roots.sort_unstable();
        roots.dedup();
        let size: usize = roots.iter().map(|&root| self.groups.size(root)).sum();
        (is_placed && size == phase.len()).then_some(())?;
        roots.into_iter().reduce(|a, b| self.groups.join(a, b))
    }

    fn probation(&self) -> Option<Probation> {
        let indices = self.groups.roots().filter_map(|root| self.notes_on(root).body);
        let bodies: Vec<&Body> = indices.map(|index| &self.bodies[index].1).collect();
        probation(&bodies, self.world.topology, self.watch)
    }

    fn finish(self, is_final: bool) -> Sighting {
        let Self { owners, start, bodies, .. } = self;
        let kept = bodies
            .into_iter()
            .enumerate()
            .filter(|(i, (label, _))| owners[*label as usize] == Some(*i));
        let loose = start.into_iter().zip(&owners).filter(|(_, owner)| owner.is_none());
        Sighting {
            bodies: kept.map(|(_, (_, body))| body).collect(),
            loose: loose.map(|(cell, _)| cell).collect(),
            is_final,
        }
    }
}

/// Spreads a small number over a word, so that different sums of such words seldom agree.
fn scrambled(number: usize) -> u64 {
    let spread = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread.wrapping_mul(spread >> 29 | 1)
}
