//! Splits a world into a core that makes itself again, the core's output, and the rest.

use super::pieces::{BRIEF_GENERATIONS, Splitter};
use super::proof::{self, PhaseCache};
use crate::objects::{Catalogue, Cell, Piece, Tally, cells_of, pattern_of, tally};
use crate::run::{Motion, Runner, common_period};
use lifeforms_core::{Point, Rect, Symmetry, World, prime_factors};
use num_integer::gcd;
use std::cmp::Reverse;

/// How many of the places to which a mechanism may have moved are ranked, and how many are tried.
const MAX_RANKED: usize = 64;
const MAX_TRIED: usize = 2;
/// The work of looking for one cell in a pattern.
const FINDING_COST: u64 = 15;
/// How many times in a period a core's bounds are taken.
const SAMPLES: u64 = 32;

pub struct Mechanism {
    pub source: Source,
    /// Puffers like the first that go other ways, as those from a symmetric seed do.
    pub twins: Vec<Source>,
    /// The objects that the world holds besides the cores.
    pub rest: Vec<Piece>,
}

/// One gun, rake or puffer.
pub struct Source {
    pub motion: Motion,
    /// Left alone for a period, this becomes itself, moved, and the output.
    pub core: World,
    /// Holds the core throughout that period.
    pub envelope: Rect,
    /// As it is at the end of that period.
    pub output: Vec<Piece>,
}

impl Mechanism {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.source).chain(&self.twins)
    }
}

impl Source {
    pub fn output_tally(&self) -> Vec<Tally> {
        tally(self.output.iter().map(|piece| &*piece.identity))
    }

    /// The proof cannot foresee how two streams of ships from different sources meet.
    fn may_be_twin_of(&self, other: &Self) -> bool {
        let leaves_ships = self.output.iter().any(|piece| piece.identity.is_moving());
        !leaves_ships && self.output_tally() == other.output_tally()
    }
}

struct MechanismSearch<'a, 'b> {
    world: &'a World,
    runner: &'a mut Runner<'b>,
    splitter: Splitter,
    /// The cells of each of the world's common objects. No split goes through one.
    objects: Vec<Vec<Cell>>,
    /// The other cells, in clusters, of which the same holds.
    active: Vec<Vec<Cell>>,
    /// How many motions have given a core with an output.
    cores_found: usize,
}

/// The mechanism of a world, if it repeats after one of some periods, which ascend.
pub fn find(world: &World, periods: &[u64], runner: &mut Runner) -> Option<Mechanism> {
    let mut search = MechanismSearch::new(world, runner)?;
    let mut later = world.clone();
    for (index, &period) in periods.iter().enumerate() {
        // What spoils a split at two periods mostly does at all of them, and is costly to find out.
        if search.cores_found >= 2 && index + 1 < periods.len() {
            continue;
        }
        let period = common_period([period, world.rule().definition().period()]);
        let generations = period.saturating_sub(later.generation() - world.generation());
        if generations == 0 {
            continue;
        }
        later = search.runner.advance(&later, generations)?;
        for moves in search.likely_moves(&later)? {
            if let Some(mechanism) = search.with_moves(period, &moves) {
                return search.shortened(mechanism);
            }
        }
    }
    None
}

/// The mechanism of a world, if it has this motion or a part of it.
pub fn with_motion(world: &World, motion: Motion, runner: &mut Runner) -> Option<Mechanism> {
    let mut search = MechanismSearch::new(world, runner)?;
    let mechanism = search.with_moves(motion.period, &[motion.displacement])?;
    search.shortened(mechanism)
}

fn is_found(cells: &[Cell], world: &World, offset: Point) -> bool {
    cells.iter().all(|cell| cell.is_in(world, offset))
}

impl<'a, 'b> MechanismSearch<'a, 'b> {
    fn new(world: &'a World, runner: &'a mut Runner<'b>) -> Option<Self> {
        let mut splitter = Splitter(Catalogue::new(world.rule()));
        let (pieces, active) = splitter.split(world, BRIEF_GENERATIONS, runner)?;
        let objects = pieces.into_iter().map(|piece| piece.cells).collect();
        Some(Self { world, runner, splitter, objects, active, cores_found: 0 })
    }

    /// The moves that bring most of the active cells to cells of a later world, the best first.
    ///
    /// Each is a list: one displacement, and any turned copies of it that twins may have.
    fn likely_moves(&mut self, later: &World) -> Option<Vec<Vec<Point>>> {
        let mut offsets = vec![Point::default()];
        if let Some(largest) = self.active.iter().max_by_key(|cluster| cluster.len()) {
            self.runner.spend(2 * FINDING_COST * later.pattern().population() as u64)?;
            let all = later.pattern().points().into_iter().map(|it| it - largest[0].point());
            let moving = all.filter(|&offset| offset != Point::default());
            offsets.extend(moving.filter(|&it| is_found(largest, later, it)).take(MAX_RANKED));
        }
        let active: usize = self.active.iter().map(Vec::len).sum();
        self.runner.spend(FINDING_COST * (offsets.len() * self.active.len()) as u64)?;
        let found_after = |offset: Point| -> usize {
            self.active.iter().filter(|it| is_found(it, later, offset)).map(Vec::len).sum()
        };
        let mut ranked = Vec::new();
        for offset in offsets {
            let found = found_after(offset);
            let mut moves = vec![offset];
            // If one move accounts for nearly all the activity, or hardly any, there are no twins.
            if 4 * found <= 3 * active && 2 * Symmetry::ALL.len() * found >= active {
                for turned in Symmetry::ALL.map(|turn| turn.apply(offset)) {
                    if !moves.contains(&turned) && 2 * found_after(turned) > found {
                        moves.push(turned);
                    }
                }
            }
            if 2 * found * moves.len() >= active {
                ranked.push((found, moves));
            }
        }
        ranked.sort_by_key(|(found, _)| Reverse(*found));
        Some(ranked.into_iter().take(MAX_TRIED).map(|(_, moves)| moves).collect())
    }

    /// The same mechanism with its least period. Its output's periods may have lengthened that.
    fn shortened(&mut self, mut mechanism: Mechanism) -> Option<Mechanism> {
        let Motion { period, displacement: Point { x, y } } = mechanism.source.motion;
        for (prime, times) in prime_factors(gcd(period, gcd(x.unsigned_abs(), y.unsigned_abs()))) {
            for _ in 0..times {
                // Each shorter period would make the same number of objects. Only the tracker is sure
                // to count them one by one.
                let is_counted = self.world.rule().bit_logic().is_some();
                if is_counted && !mechanism.source.output.len().is_multiple_of(prime as usize) {
                    break;
                }
                let divided = |Point { x, y }| Point::new(x / prime as i64, y / prime as i64);
                let moves: Vec<Point> =
                    mechanism.sources().map(|it| divided(it.motion.displacement)).collect();
                let period = mechanism.source.motion.period / prime;
                let Some(shorter) = self.with_moves(period, &moves) else { break };
                mechanism = shorter;
            }
        }
        // Had the work run out, a shorter period might have been missed.
        (!self.runner.is_spent()).then_some(mechanism)
    }

    /// The mechanism that has one source for each of some displacements.
    fn with_moves(&mut self, period: u64, moves: &[Point]) -> Option<Mechanism> {
        let mut sources = Vec::new();
        let mut rest = self.world.pattern().clone();
        for &displacement in moves {
            let source = self.source_with(Motion { period, displacement }, moves.len())?;
            rest = rest.without(source.core.pattern());
            sources.push(source);
        }
        self.cores_found += 1;
        let source = sources.remove(0);
        if !sources.iter().all(|twin| twin.may_be_twin_of(&source)) {
            return None;
        }
        let rest = self.objects_of(&self.world.with_pattern(&rest), source.motion)?;
        let mechanism = Mechanism { source, twins: sources, rest };
        proof::holds(self.world, &mechanism, self.runner)?.then_some(mechanism)
    }

    /// The source with a motion, if the world has `count` sources in all.
    fn source_with(&mut self, motion: Motion, count: usize) -> Option<Source> {
        let rule = self.world.rule();
        let keeps_parity = rule.parity_of(motion.displacement) == Point::default();
        if rule.time_at(motion.period) != 0 || !keeps_parity {
            return None;
        }
        let widest = self.widest_core(motion, count)?;
        let (core, output) = self.narrowed(&widest, motion)?;
        let envelope =
            self.runner.envelope(&core, motion.period, motion.period.div_ceil(SAMPLES))?;
        Some(Source { motion, core, envelope, output })
    }

    /// All of the world that makes itself again: the mechanism, and its streams as far as they are
    /// unbroken. `None` unless that includes most of the activity that is due to one of `count`.
    fn widest_core(&mut self, motion: Motion, count: usize) -> Option<World> {
        let mut objects: Vec<&Vec<Cell>> = self.objects.iter().collect();
        let mut active: Vec<&Vec<Cell>> = self.active.iter().collect();
        let size = |clusters: &[&Vec<Cell>]| clusters.iter().map(|it| it.len()).sum::<usize>();
        let all_active = size(&active);
        let mut core = self.world.clone();
        let mut periods = 1;
        loop {
            let later = self.runner.advance(&core, periods * motion.period)?;
            self.runner.spend(2 * FINDING_COST * core.pattern().population() as u64)?;
            objects.retain(|cells| is_found(cells, &later, motion.travel(periods)));
            active.retain(|cells| is_found(cells, &later, motion.travel(periods)));
            if 2 * count * size(&active) < all_active {
                return None;
            }
            let kept = pattern_of(objects.iter().chain(&active).copied().flatten());
            if kept.population() == core.pattern().population() {
                return Some(core);
            }
            // What lies beyond a gap in a stream drops out one object a period, so look ever further.
            if core.pattern().population() < self.world.pattern().population() {
                periods *= 2;
            }
            core = core.with_pattern(&kept);
        }
    }

    /// The core without as much of its streams as it can spare, and its output.
    fn narrowed(&mut self, widest: &World, motion: Motion) -> Option<(World, Vec<Piece>)> {
        let (later, output) = self.output_of(widest, motion)?;
        let mut streams = Vec::new();
        for piece in &output {
            streams.push(self.stream_behind(piece, &later, widest, motion)?);
        }
        let longest = streams.iter().map(Vec::len).max()?;
        // The newest objects may still have a part to play, as blocks that tame a puffer's smoke do.
        let mut kept = 0;
        while kept < longest {
            let spared = streams.iter().flat_map(|stream| stream.iter().rev().skip(kept));
            let core =
                widest.with_pattern(&widest.pattern().without(&pattern_of(spared.flatten())));
            if let Some((_, narrow_output)) = self.output_of(&core, motion)
                && narrow_output.len() == output.len()
            {
                return Some((core, narrow_output));
            }
            kept = (2 * kept).max(1);
        }
        Some((widest.clone(), output))
    }

    /// The copies of one piece of output that a core holds, from the oldest to the newest.
    fn stream_behind(
        &mut self,
        piece: &Piece,
        later: &World,
        core: &World,
        motion: Motion,
    ) -> Option<Vec<Vec<Cell>>> {
        let mut phases = PhaseCache::new(later, &piece.cells, piece.motion());
        let mut stream = Vec::new();
        loop {
            let copies = stream.len() as u64;
            let then = phases.at(-(((copies + 1) * motion.period) as i64), self.runner)?;
            let cells = cells_of(&then.translated(motion.travel(copies)));
            self.runner.spend(4 * FINDING_COST * cells.len() as u64)?;
            if cells.is_empty() || !is_found(&cells, core, Point::default()) {
                return Some(stream);
            }
            stream.push(cells);
        }
    }

    /// A core a period on, and the objects that it has made. `None` unless it made itself too.
    fn output_of(&mut self, core: &World, motion: Motion) -> Option<(World, Vec<Piece>)> {
        let later = self.runner.advance(core, motion.period)?;
        let moved = core.pattern().translated(motion.displacement);
        let output = later.pattern().without(&moved);
        if output.is_empty() || later.pattern().within(&moved) != moved {
            return None;
        }
        let output = self.objects_of(&later.with_pattern(&output), motion)?;
        Some((later, output))
    }

    /// Objects are looked for up to twice the mechanism's period, within fixed bounds.
    fn objects_of(&mut self, world: &World, motion: Motion) -> Option<Vec<Piece>> {
        self.splitter.all_objects(world, (2 * motion.period).clamp(100, 2_000), self.runner)
    }
}
