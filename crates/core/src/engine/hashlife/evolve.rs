//! The recursion that finds squares' futures from the futures of smaller squares.
//!
//! Squares of one level never depend on each other, so it goes breadth first, a batch at a time.
//! That gives the processor many lookups to wait for at once.

use super::base::{Base, Leaf};
use super::index::Id;
use super::lookout::Lookout;
use super::lookup::Lookup;
use super::store::{EMPTY, Leaves, MAX_PLANES, PENDING, Store, UNKNOWN};
use crate::Point;
use crate::rule::Phase;
use std::time::Instant;

const BATCH: usize = 1024;
const SQUARES_BETWEEN_CHECKS: u64 = 2048;

/// Why a step was left unfinished. The agenda is kept, so trying again resumes it.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    OutOfTime,
    OutOfMemory,
    /// It has taken more work than it was allowed.
    TooLong,
}

/// What a batch is waiting for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    /// There is no batch.
    #[default]
    Idle,
    /// The futures of the nine overlapping squares within each of its own.
    Nine,
    /// The futures of the four squares that those make.
    Four,
}

/// The work in hand at one level.
#[derive(Default)]
pub struct Desk {
    /// The squares whose futures are pending. The batch is the last `BATCH` of them.
    pub pending: Vec<Id>,
    pub stage: Stage,
    /// The nine or four for each square of the batch.
    pub parts: Vec<Id>,
    /// The places of those whose futures were unknown. The others have been replaced by theirs.
    waiting: Vec<u32>,
    waiting_count: usize,
}

impl Desk {
    pub fn batch_start(&self) -> usize {
        self.pending.len().saturating_sub(BATCH)
    }
}

/// The unfinished work of a step, and room to do it in.
pub struct Agenda<L> {
    /// By level.
    pub desks: Vec<Desk>,
    /// How many futures have ever been worked out.
    pub work: u64,
    check_at: u64,
    pub keys: Vec<[Id; 4]>,
    pub ids: Vec<Id>,
    pub leaves: Vec<L>,
    pub lookout: Lookout,
}

impl<L: Leaf> Agenda<L> {
    pub fn new() -> Self {
        let desks = (0..64).map(|_| Desk::default()).collect();
        Self {
            desks,
            work: 0,
            check_at: 0,
            keys: Vec::new(),
            ids: Vec::new(),
            leaves: Vec::new(),
            lookout: Lookout::default(),
        }
    }

    #[inline(always)]
    pub fn is_due_for_check(&self) -> bool {
        self.work >= self.check_at
    }

    /// Gives up the unfinished work. What has been worked out stays known.
    pub fn clear(&mut self, store: &mut Store<L>) {
        for (desk, layer) in self.desks.iter_mut().zip(store.layers.iter_mut()) {
            for id in desk.pending.drain(..) {
                layer.branches[id as usize].future = UNKNOWN;
            }
            desk.stage = Stage::Idle;
        }
    }
}

/// The start of a list that is only room to work in, lengthened if need be.
#[inline(always)]
pub fn room<T: Copy>(list: &mut Vec<T>, length: usize, filler: T) -> &mut [T] {
    if list.len() < length {
        list.resize(length, filler);
    }
    &mut list[..length]
}

/// One step of `1 << exponent` generations.
pub struct Step<'a, B: Base> {
    pub store: &'a mut Store<B::Leaf>,
    pub agenda: &'a mut Agenda<B::Leaf>,
    pub base: &'a B,
    pub exponent: u32,
    /// That of the top-left cell of every square that is stepped.
    pub phase: Phase,
    pub deadline: Instant,
    pub memory_bytes: usize,
    /// How much of that is taken besides the store.
    pub bytes_elsewhere: usize,
    /// How far the agenda's count of work may go.
    pub max_work: u64,
}

impl<B: Base> Step<'_, B> {
    pub fn future(&mut self, level: u32, id: Id) -> Result<Id, Pause> {
        self.request(level, &mut [id], &mut Vec::new());
        self.work_out(level)?;
        Ok(self.store.branch(level, id).future)
    }

    /// Replaces some squares by their futures, as far as those are known, and puts the rest on the
    /// agenda, each only once. Lists the places of the rest, and gives their number.
    #[inline(always)]
    fn request(&mut self, level: u32, squares: &mut [Id], waiting: &mut Vec<u32>) -> usize {
        let branches = &mut self.store.layer(level).branches[..];
        let waiting = room(waiting, squares.len(), 0);
        // Counting instead of branching spares the processor a guess that it would often get wrong.
        let mut count = 0;
        for (place, square) in (0..).zip(&mut *squares) {
            let future = branches[*square as usize].future;
            let is_unknown = future >= PENDING;
            *square = std::hint::select_unpredictable(is_unknown, *square, future);
            waiting[count] = place;
            count += usize::from(is_unknown);
        }
        let pending = &mut self.agenda.desks[level as usize].pending;
        let start = pending.len();
        pending.extend(waiting[..count].iter().map(|&place| squares[place as usize]));
        let mut length = start;
        for place in start..pending.len() {
            let id = pending[place];
            pending[length] = id;
            let future = std::mem::replace(&mut branches[id as usize].future, PENDING);
            length += usize::from(future == UNKNOWN);
        }
        pending.truncate(length);
        count
    }

    /// Works out every future that is pending at a level.
    #[inline(always)]
    pub fn work_out(&mut self, level: u32) -> Result<(), Pause> {
        if self.agenda.desks[level as usize].pending.is_empty() {
            return Ok(());
        }
        self.work_at(level)
    }

    #[inline(never)]
    fn work_at(&mut self, level: u32) -> Result<(), Pause> {
        let mut desk = std::mem::take(&mut self.agenda.desks[level as usize]);
        let mut outcome = Ok(());
        while outcome.is_ok() && !desk.pending.is_empty() {
            outcome = self.finish_batch(level, &mut desk);
        }
        self.agenda.desks[level as usize] = desk;
        outcome
    }

    #[inline(always)]
    fn finish_batch(&mut self, level: u32, desk: &mut Desk) -> Result<(), Pause> {
        let start = desk.batch_start();
        let (batch, parts) = (&desk.pending[start..], &mut desk.parts);
        if desk.stage == Stage::Idle {
            self.count_work(batch.len())?;
            self.agenda.lookout.watch(level, batch, self.agenda.work);
            if level == Store::<B::Leaf>::FIRST_LEVEL {
                self.step_leaves(batch, parts);
            } else {
                self.split_in_nine(level, batch, parts);
                desk.waiting_count = self.request(level - 1, parts, &mut desk.waiting);
                desk.stage = Stage::Nine;
            }
        }
        while desk.stage != Stage::Idle {
            self.work_out(level - 1)?;
            let below = &self.store.layer(level - 1).branches[..];
            for &place in &desk.waiting[..desk.waiting_count] {
                let part = &mut parts[place as usize];
                *part = below[*part as usize].future;
            }
            desk.stage = self.combine(level, desk.stage, parts);
            if desk.stage == Stage::Four {
                desk.waiting_count = self.request(level - 1, parts, &mut desk.waiting);
            }
        }
        let branches = &mut self.store.layer(level).branches[..];
        for (&id, &future) in batch.iter().zip(parts.iter()) {
            branches[id as usize].future = future;
        }
        desk.pending.truncate(start);
        Ok(())
    }

    /// Counts squares that are about to be worked out, unless it is time to pause.
    #[inline(always)]
    pub fn count_work(&mut self, squares: usize) -> Result<(), Pause> {
        if self.agenda.is_due_for_check() {
            self.check_limits()?;
        }
        self.agenda.work += squares as u64;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Pause> {
        self.agenda.check_at = self.agenda.work + SQUARES_BETWEEN_CHECKS;
        if self.store.bytes() + self.bytes_elsewhere > self.memory_bytes
            || self.store.is_exhausted()
        {
            Err(Pause::OutOfMemory)
        } else if self.agenda.work > self.max_work {
            Err(Pause::TooLong)
        } else if Instant::now() >= self.deadline {
            Err(Pause::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// The futures of squares that are made of leaves.
    #[inline(never)]
    fn step_leaves(&mut self, squares: &[Id], futures: &mut Vec<Id>) {
        let keys = room(&mut self.agenda.keys, squares.len(), [EMPTY; 4]);
        for (key, &id) in keys.iter_mut().zip(squares) {
            *key = self.store.branch(Store::<B::Leaf>::FIRST_LEVEL, id).quadrants;
            key.iter().for_each(|&leaf| self.store.leaves.prefetch(leaf));
        }
        let leaves = &mut self.store.leaves;
        let middles = room(&mut self.agenda.leaves, squares.len() * leaves.parts, B::Leaf::EMPTY);
        let generations = 1 << self.exponent.min(B::Leaf::LEVEL - 1);
        self.base.futures(leaves, keys, self.phase, generations, middles);
        futures.resize(squares.len(), EMPTY);
        leaves.intern_all(middles, futures);
    }

    /// The nine overlapping squares, half as wide, within each square.
    #[inline(always)]
    pub fn split_in_nine(&mut self, level: u32, squares: &[Id], nines: &mut Vec<Id>) {
        nines.resize(9 * squares.len(), EMPTY);
        let nines = nines.as_chunks_mut::<9>().0;
        let (layer, below) =
            (&self.store.layers[level as usize], &self.store.layers[level as usize - 1]);
        for (nine, &id) in nines.iter_mut().zip(squares) {
            [nine[0], nine[2], nine[6], nine[8]] = layer.branches[id as usize].quadrants;
        }
        let keys = room(&mut self.agenda.keys, 5 * squares.len(), [EMPTY; 4]);
        for (place, five) in keys.as_chunks_mut::<5>().0.iter_mut().enumerate() {
            if let Some(later) = nines.get(place + 8) {
                for corner in [0, 2, 6, 8] {
                    below.prefetch(later[corner]);
                }
            }
            let corner = |corner: usize| below.branches[nines[place][corner] as usize].quadrants;
            *five = overlaps([corner(0), corner(2), corner(6), corner(8)]);
        }
        let ids = room(&mut self.agenda.ids, keys.len(), EMPTY);
        self.store.intern_to_step(level - 1, keys, ids);
        for (nine, five) in nines.iter_mut().zip(ids.as_chunks::<5>().0) {
            [nine[1], nine[3], nine[4], nine[5], nine[7]] = *five;
        }
    }

    /// Turns the futures that a stage waited for into the parts of the next, which it returns.
    /// After the last, the parts are the futures of the batch itself.
    #[inline(always)]
    pub fn combine(&mut self, level: u32, stage: Stage, parts: &mut Vec<Id>) -> Stage {
        if stage == Stage::Nine {
            let nines = parts.as_chunks::<9>().0;
            let keys = room(&mut self.agenda.keys, 4 * nines.len(), [EMPTY; 4]);
            for (four, nine) in keys.as_chunks_mut::<4>().0.iter_mut().zip(nines) {
                let from = |i: usize| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]];
                *four = [from(0), from(1), from(3), from(4)];
            }
            parts.truncate(keys.len());
            // A square sees 2^(its level - 2) generations ahead. If the step is no longer than what
            // the nine have just done, all that is left is to cut out the middle.
            if self.exponent > level - 3 {
                self.store.intern_to_step(level - 1, keys, parts);
                return Stage::Four;
            }
            middles(self.store, level - 2, keys, parts);
        }
        let keys = room(&mut self.agenda.keys, parts.len() / 4, [EMPTY; 4]);
        keys.copy_from_slice(parts.as_chunks::<4>().0);
        parts.truncate(keys.len());
        self.store.layer(level - 1).intern_all(keys, parts);
        Stage::Idle
    }
}

/// The five squares that lie across four of their own size, in reading order.
#[inline(always)]
pub fn overlaps([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}

/// `middle` for each of many. The list of fours is spoilt.
#[inline(never)]
fn middles<L: Leaf>(store: &mut Store<L>, level: u32, fours: &mut [[Id; 4]], ids: &mut [Id]) {
    if level == L::LEVEL {
        for (id, &four) in ids.iter_mut().zip(fours.iter()) {
            *id = middle(store, level, four);
        }
        return;
    }
    for (i, id) in fours.as_flattened_mut().iter_mut().enumerate() {
        *id = store.branch(level, *id).quadrants[3 - i % 4];
    }
    store.layer(level).intern_all(fours, ids);
}

/// The square in the middle of four of its own level.
pub fn middle<L: Leaf>(store: &mut Store<L>, level: u32, four: [Id; 4]) -> Id {
    if level > L::LEVEL {
        let inner = std::array::from_fn(|i| store.branch(level, four[i]).quadrants[3 - i]);
        return store.layer(level).intern(&inner);
    }
    let half = 1 << (L::LEVEL - 1);
    leaf_straddling(&mut store.leaves, four, Point::new(half, half))
}

/// The leaf at an offset within four.
#[inline(always)]
pub fn leaf_straddling<L: Leaf>(leaves: &mut Leaves<L>, four: [Id; 4], offset: Point) -> Id {
    let mut parts = [L::EMPTY; MAX_PLANES];
    let parts = &mut parts[..leaves.parts];
    for (index, part) in parts.iter_mut().enumerate() {
        *part = L::straddling(four.map(|id| &leaves.get(id)[index]), offset);
    }
    leaves.intern(parts)
}
