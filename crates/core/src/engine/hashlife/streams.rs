//! Steps a world that is kept as two trees: what is going back, and all the rest.
//!
//! In one tree, two streams of gliders that pass each other make a new square for every offset
//! between them. Here each takes its own future wherever `motion` proves that they do not touch. Any
//! other pair of squares goes through the usual recursion, both trees together, and the smallest
//! are united, stepped and sorted again.

use super::base::{Base, Leaf};
use super::evolve::{Desk, Pause, Stage, Step, overlaps, room};
use super::index::Id;
use super::motion::{Gliding, Motion, are_opposed};
use super::store::{EMPTY, Layer, MAX_IDS, PENDING, Store, UNKNOWN};
use crate::engine::kernel::prefetch;

/// Places in the list of motions.
const UNSEEN: u32 = 0;
const DOES_NOT_GLIDE: u32 = 1;
const EMPTY_SPACE: u32 = 2;

/// Where the futures of a pair are kept: its id, or one of the following.
type Route = u32;
/// Each of the two takes its own future.
const APART: Route = EMPTY;
/// Added to the id of a square that is paired with empty space. Most are, and need no lookup.
const ALONE: Route = 1 << 31;

/// What is known of one square.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Facts {
    /// The place of its motion in the list, and that motion's directions.
    motion: u32,
    directions: u8,
    /// Those that it has alone, if it does not glide.
    futures: [Id; 2],
}

const NO_FACTS: Facts = Facts { motion: UNSEEN, directions: 0, futures: [UNKNOWN; 2] };

/// What is known of one level.
struct Floor {
    /// By the ids of the squares.
    facts: Vec<Facts>,
    /// Each is a branch with two quadrants.
    pairs: Layer,
    /// By the ids of the pairs.
    futures: Vec<[Id; 2]>,
}

impl Floor {
    fn new() -> Self {
        let empty = Facts { motion: EMPTY_SPACE, directions: Motion::ANY.directions, ..NO_FACTS };
        Self { facts: vec![empty], pairs: Layer::new(), futures: Vec::new() }
    }

    #[inline(always)]
    fn pair(&self, route: Route) -> [Id; 2] {
        if route & ALONE != 0 {
            return [route - ALONE, EMPTY];
        }
        let [first, second, ..] = self.pairs.branches[route as usize].quadrants;
        [first, second]
    }

    #[inline(always)]
    fn futures(&mut self, route: Route) -> &mut [Id; 2] {
        match route.checked_sub(ALONE) {
            Some(id) => &mut self.facts[id as usize].futures,
            None => &mut self.futures[route as usize],
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.facts) + self.pairs.bytes() + size_of_val(&*self.futures)
    }
}

/// The work in hand on the pairs of one level.
#[derive(Default)]
struct PairDesk {
    /// Its parts are those of the first trees, and then those of the second.
    desk: Desk,
    /// That of each pair of parts, once they have been asked for.
    routes: Vec<Route>,
}

pub struct Streams {
    floors: Vec<Floor>,
    desks: Vec<PairDesk>,
    motions: Vec<Motion>,
    /// Room to note which of some pairs are being looked up.
    places: Vec<usize>,
}

impl Streams {
    pub fn new() -> Self {
        Self {
            floors: (0..64).map(|_| Floor::new()).collect(),
            desks: (0..64).map(|_| PairDesk::default()).collect(),
            motions: vec![Motion::NONE, Motion::NONE, Motion::ANY],
            places: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.floors.iter().map(Floor::bytes).sum::<usize>() + size_of_val(&*self.motions)
    }

    /// Gives up the unfinished work.
    pub fn clear_agenda(&mut self) {
        for (floor, PairDesk { desk, routes }) in self.floors.iter_mut().zip(&mut self.desks) {
            for route in desk.pending.drain(..) {
                *floor.futures(route) = [UNKNOWN; 2];
            }
            desk.stage = Stage::Idle;
            routes.clear();
        }
    }

    /// Forgets the futures of every pair from this level up.
    pub fn forget_futures(&mut self, level: u32) {
        for floor in &mut self.floors[level as usize..] {
            floor.futures.fill([UNKNOWN; 2]);
            floor.facts.iter_mut().for_each(|facts| facts.futures = [UNKNOWN; 2]);
        }
    }
}

/// A `Step` of two trees.
pub struct PairStep<'a, B: Base> {
    pub step: Step<'a, B>,
    pub streams: &'a mut Streams,
    pub rule: &'a dyn Gliding<B::Leaf>,
}

impl<B: Base> PairStep<'_, B> {
    pub fn future(&mut self, level: u32, mut pair: [Id; 2]) -> Result<[Id; 2], Pause> {
        self.resolve(level, &mut pair, &mut Vec::new())?;
        Ok(pair)
    }

    /// Puts their futures in the place of some squares, whose two halves pair up.
    fn resolve(
        &mut self,
        level: u32,
        parts: &mut [Id],
        routes: &mut Vec<Route>,
    ) -> Result<(), Pause> {
        if routes.is_empty() {
            self.find_motions(level, parts)?;
            self.find_routes(level, parts, routes);
            self.request(level, parts, routes);
        }
        self.step.work_out(level)?;
        self.work_out(level)?;
        let floor = &mut self.streams.floors[level as usize];
        let squares = &self.step.store.layers[level as usize].branches;
        let (firsts, seconds) = parts.split_at_mut(routes.len());
        for ((first, second), &route) in firsts.iter_mut().zip(seconds).zip(&*routes) {
            [*first, *second] = match route {
                APART => [squares[*first as usize].future, squares[*second as usize].future],
                _ => *floor.futures(route),
            };
        }
        routes.clear();
        Ok(())
    }

    /// Finds how some pairs of squares move, as far as that matters.
    #[inline(never)]
    fn find_motions(&mut self, level: u32, parts: &[Id]) -> Result<(), Pause> {
        let facts = self.facts(level);
        parts.iter().for_each(|&id| prefetch(facts, id as usize));
        let (firsts, seconds) = parts.split_at(parts.len() / 2);
        for (&first, &second) in firsts.iter().zip(seconds) {
            let facts = &self.streams.floors[level as usize].facts;
            let is_unseen = |id: Id| facts[id as usize].motion == UNSEEN;
            if (is_unseen(first) | is_unseen(second))
                && self.motion(level, first)? != DOES_NOT_GLIDE
            {
                self.motion(level, second)?;
            }
        }
        Ok(())
    }

    /// Also turns round any pair that passes with its second going out.
    #[inline(never)]
    fn find_routes(&mut self, level: u32, parts: &mut [Id], routes: &mut Vec<Route>) {
        let (floor, motions) = (&mut self.streams.floors[level as usize], &self.streams.motions);
        let (firsts, seconds) = parts.split_at_mut(parts.len() / 2);
        let agenda = &mut *self.step.agenda;
        let keys = room(&mut agenda.keys, firsts.len(), [EMPTY; 4]);
        routes.resize(keys.len(), APART);
        let mut count = 0;
        for (place, (first, second)) in firsts.iter_mut().zip(seconds).enumerate() {
            let (one, other) = (&floor.facts[*first as usize], &floor.facts[*second as usize]);
            let is_alone = (*first == EMPTY) | (*second == EMPTY);
            if is_alone {
                let glides = one.directions & other.directions != 0;
                let is_in_order = are_opposed(one.directions, other.directions);
                routes[place] = if glides { APART } else { *first | *second | ALONE };
                (*first, *second) = if is_in_order { (*first, *second) } else { (*second, *first) };
                continue;
            }
            let passes = |out: &Facts, back: &Facts| {
                are_opposed(out.directions, back.directions)
                    && motions[out.motion as usize].passes(&motions[back.motion as usize])
            };
            if passes(one, other) {
                agenda.lookout.passings += 1;
            } else if passes(other, one) {
                std::mem::swap(first, second);
            } else {
                keys[count] = [*first, *second, EMPTY, EMPTY];
                room(&mut self.streams.places, count + 1, 0)[count] = place;
                count += 1;
            }
        }
        if count > 0 {
            let ids = room(&mut agenda.ids, count, EMPTY);
            floor.pairs.intern_all(&keys[..count], ids);
            floor.futures.resize(floor.pairs.branches.len(), [UNKNOWN; 2]);
            for (&place, &id) in self.streams.places.iter().zip(&*ids) {
                prefetch(&floor.futures, id as usize);
                routes[place] = id;
            }
        }
    }

    /// Puts on the agendas what is not yet known of some pairs.
    #[inline(never)]
    fn request(&mut self, level: u32, parts: &[Id], routes: &[Route]) {
        let floor = &mut self.streams.floors[level as usize];
        let squares = &mut self.step.store.layers[level as usize].branches;
        let (firsts, seconds) = parts.split_at(routes.len());
        for ((&first, &second), &route) in firsts.iter().zip(seconds).zip(routes) {
            if route == APART {
                for id in [first, second] {
                    if squares[id as usize].future == UNKNOWN {
                        squares[id as usize].future = PENDING;
                        self.step.agenda.desks[level as usize].pending.push(id);
                    }
                }
            } else if let futures @ [UNKNOWN, _] = floor.futures(route) {
                *futures = [PENDING; 2];
                self.streams.desks[level as usize].desk.pending.push(route);
            }
        }
    }

    /// Works out the futures of every pair that is pending at a level.
    fn work_out(&mut self, level: u32) -> Result<(), Pause> {
        if self.streams.desks[level as usize].desk.pending.is_empty() {
            return Ok(());
        }
        let mut work = std::mem::take(&mut self.streams.desks[level as usize]);
        let mut outcome = Ok(());
        while outcome.is_ok() && !work.desk.pending.is_empty() {
            outcome = self.finish_batch(level, &mut work);
        }
        self.streams.desks[level as usize] = work;
        outcome
    }

    fn finish_batch(&mut self, level: u32, work: &mut PairDesk) -> Result<(), Pause> {
        let PairDesk { desk, routes } = work;
        let start = desk.batch_start();
        let (batch, parts) = (&desk.pending[start..], &mut desk.parts);
        if desk.stage == Stage::Idle {
            self.count_work(batch.len())?;
            let floor = &self.streams.floors[level as usize];
            // The routes are not needed yet, so they lend their room.
            for tree in 0..2 {
                routes.extend(batch.iter().map(|&route| floor.pair(route)[tree]));
            }
            if level == Store::<B::Leaf>::FIRST_LEVEL {
                self.step_leaves(routes, parts);
            } else {
                self.step.split_in_nine(level, routes, parts);
                desk.stage = Stage::Nine;
            }
            routes.clear();
        }
        while desk.stage != Stage::Idle {
            self.resolve(level - 1, parts, routes)?;
            desk.stage = self.step.combine(level, desk.stage, parts);
        }
        let floor = &mut self.streams.floors[level as usize];
        for (place, &route) in batch.iter().enumerate() {
            *floor.futures(route) = [parts[place], parts[batch.len() + place]];
        }
        desk.pending.truncate(start);
        Ok(())
    }

    fn count_work(&mut self, squares: usize) -> Result<(), Pause> {
        if self.step.agenda.is_due_for_check() {
            self.step.bytes_elsewhere = self.streams.bytes();
            let counts = self.streams.floors.iter().map(|floor| floor.futures.len());
            if counts.chain([self.streams.motions.len()]).any(|count| count > MAX_IDS) {
                return Err(Pause::OutOfMemory);
            }
        }
        self.step.count_work(squares)
    }

    /// The futures of pairs of squares that are made of leaves.
    fn step_leaves(&mut self, squares: &[Id], futures: &mut Vec<Id>) {
        let (store, count) = (&mut *self.step.store, squares.len() / 2);
        let generations = 1 << self.step.exponent.min(B::Leaf::LEVEL - 1);
        let middles = room(&mut self.step.agenda.leaves, squares.len(), B::Leaf::EMPTY);
        for place in 0..count {
            let leaves = |id| store.branch(Store::<B::Leaf>::FIRST_LEVEL, id).quadrants;
            let (firsts, seconds) = (leaves(squares[place]), leaves(squares[count + place]));
            let leaf = |id| &store.leaves.get(id)[0];
            let united: [_; 4] = std::array::from_fn(|i| leaf(firsts[i]).united(leaf(seconds[i])));
            [middles[place], middles[count + place]] =
                self.rule.sorted_future(united.each_ref(), generations);
        }
        futures.resize(squares.len(), EMPTY);
        store.leaves.intern_all(middles, futures);
    }

    /// Those of every square that a level has now.
    #[inline(always)]
    fn facts(&mut self, level: u32) -> &mut [Facts] {
        let count = self.step.store.layer(level).branches.len();
        room(&mut self.streams.floors[level as usize].facts, count, NO_FACTS)
    }

    /// The place of a square's motion in the list.
    #[inline(always)]
    fn motion(&mut self, level: u32, id: Id) -> Result<u32, Pause> {
        match self.facts(level)[id as usize].motion {
            UNSEEN => self.find_motion(level, id),
            place => Ok(place),
        }
    }

    #[inline(never)]
    fn find_motion(&mut self, level: u32, id: Id) -> Result<u32, Pause> {
        self.count_work(1)?;
        let quadrants = self.step.store.branch(level, id).quadrants;
        let motion = if level == Store::<B::Leaf>::FIRST_LEVEL {
            self.rule.motion(quadrants.map(|id| &self.step.store.leaves.get(id)[0]))
        } else {
            self.motion_of_branches(level - 1, quadrants)?
        };
        let mut place = DOES_NOT_GLIDE;
        if motion.glides() {
            place = self.streams.motions.len() as u32;
            self.streams.motions.push(motion);
        }
        self.facts(level)[id as usize] =
            Facts { motion: place, directions: motion.directions, ..NO_FACTS };
        Ok(place)
    }

    /// That of four branches together, which is what the nine that overlap in them have in common.
    fn motion_of_branches(&mut self, level: u32, quadrants: [Id; 4]) -> Result<Motion, Pause> {
        let mut motion = Motion::ANY;
        // The corners come first, because they need no lookups and usually settle it.
        self.include(&mut motion, level, &quadrants, &[0, 2, 6, 8])?;
        if motion.glides() {
            let store = &mut *self.step.store;
            let keys = overlaps(quadrants.map(|id| store.branch(level, id).quadrants));
            let mut five = [EMPTY; 5];
            store.layer(level).intern_all(&keys, &mut five);
            self.include(&mut motion, level, &five, &[1, 3, 4, 5, 7])?;
        }
        Ok(motion)
    }

    /// Takes into a motion some of its nine parts, with their places in reading order.
    #[inline(always)]
    fn include(
        &mut self,
        motion: &mut Motion,
        level: u32,
        parts: &[Id],
        places: &[i64],
    ) -> Result<(), Pause> {
        for (&id, place) in parts.iter().zip(places) {
            let part = self.motion(level, id)?;
            let (x, y) = ((place % 3) << (level - 1), (place / 3) << (level - 1));
            motion.include(&self.streams.motions[part as usize], x, y);
            if !motion.glides() {
                break;
            }
        }
        Ok(())
    }
}
