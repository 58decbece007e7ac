//! Turns a table into a decision tree.
//!
//! The tree reads the cell and then each neighbour. At any point some transitions may still match,
//! and each of those *candidates* has a *demand*: the sets that the unread neighbours must be in.
//! Paths that leave the same candidates share a node. Under `permute` a demand is unordered, so
//! the 40,320 orders of a transition are never written out.

use super::limits::{MAX_COMPILING_BYTES, MAX_COMPILING_STEPS};
use super::transitions::{StateSet, Table};
use crate::rule::lookup::{Lookup, LookupBuilder};
use crate::{Cancel, Message, grouped, message};
use rustc_hash::{FxHashMap, FxHashSet};

/// About what an entry of a hash table takes besides its contents.
const ENTRY_BYTES: usize = 64;

pub fn compile(table: &Table, cancel: &Cancel) -> Result<Lookup, Message> {
    let neighbours = table.neighbourhood.offsets;
    let images = table.symmetry.images(neighbours.len());
    let mut compiler = Compiler::new(table, cancel);
    let mut starts: Vec<(StateSet, Candidate)> = Vec::new();
    for case in table.transitions.iter().flat_map(|transition| table.cases(transition)) {
        for image in &images {
            let sets: Vec<StateSet> = image.iter().map(|&place| case.neighbours[place]).collect();
            starts.push((case.cell, Candidate::new(compiler.demand_for(&sets)?, case.output)));
        }
    }
    let anything = compiler.demand_for(&vec![compiler.all_states; neighbours.len()])?;
    let mut entries = Vec::new();
    for state in compiler.all_states.states() {
        let matching = starts.iter().filter(|(cell, _)| cell.contains(state));
        let mut candidates: Vec<Candidate> = matching.map(|&(_, candidate)| candidate).collect();
        // A cell that no transition matches stays as it is.
        candidates.push(Candidate::new(anything, state));
        compiler.budget.spend(candidates.len(), 0)?;
        entries.push(compiler.node(candidates, 1)?);
    }
    let root = compiler.builder.node(0, &entries);
    Ok(compiler.builder.finish(&Lookup::cell_then(neighbours), root))
}

/// A demand's number and a transition's output, packed because there are millions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Candidate(u32);

impl Candidate {
    fn new(demand: usize, output: u8) -> Self {
        Self((demand as u32) << 8 | u32::from(output))
    }

    fn demand(self) -> usize {
        (self.0 >> 8) as usize
    }

    fn output(self) -> u8 {
        self.0 as u8
    }
}

struct Demand {
    /// The states that the next neighbour may be in, each with the demand that is then left.
    steps: Vec<(StateSet, usize)>,
    /// Whether any neighbours at all would meet it.
    is_sure: bool,
    /// The last call of `simplify` that came across it.
    seen_in: usize,
}

struct Budget {
    steps: usize,
    bytes: usize,
    cancel: Cancel,
}

impl Budget {
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), Message> {
        if self.cancel.is_cancelled() {
            return Err(message!("reading the rule was cancelled"));
        }
        self.steps += steps;
        self.bytes += bytes;
        if self.steps > MAX_COMPILING_STEPS || self.bytes > MAX_COMPILING_BYTES {
            return Err(message!(
                "too large: a table may take {0} MiB and {1} steps to expand",
                MAX_COMPILING_BYTES >> 20,
                grouped(MAX_COMPILING_STEPS as u64)
            ));
        }
        Ok(())
    }
}

struct Compiler {
    all_states: StateSet,
    /// For each state, the lowest that no transition tells from it as a neighbour.
    stand_ins: Vec<u8>,
    distinct_states: StateSet,
    permutes: bool,
    neighbours: usize,
    demands: Vec<Demand>,
    demand_numbers: FxHashMap<Box<[u16]>, usize>,
    /// Sets go by their numbers in the keys above, which keeps those small.
    sets: Vec<StateSet>,
    set_numbers: FxHashMap<StateSet, u16>,
    nodes: FxHashMap<Box<[Candidate]>, u32>,
    simplifications: usize,
    builder: LookupBuilder,
    budget: Budget,
}

impl Compiler {
    fn new(table: &Table, cancel: &Cancel) -> Self {
        let all_states = (0..table.states).map(|state| state as u8).collect();
        let stand_ins = stand_ins(table, all_states);
        Self {
            all_states,
            distinct_states: stand_ins.iter().copied().collect(),
            stand_ins,
            permutes: table.symmetry.permutes,
            neighbours: table.neighbourhood.offsets.len(),
            demands: Vec::new(),
            demand_numbers: FxHashMap::default(),
            sets: Vec::new(),
            set_numbers: FxHashMap::default(),
            nodes: FxHashMap::default(),
            simplifications: 0,
            builder: LookupBuilder::new(table.states),
            budget: Budget { steps: 0, bytes: 0, cancel: cancel.clone() },
        }
    }

    fn demand_for(&mut self, sets: &[StateSet]) -> Result<usize, Message> {
        let mut numbers = Vec::with_capacity(sets.len());
        for &set in sets {
            let number = *self.set_numbers.entry(set).or_insert(self.sets.len() as u16);
            if usize::from(number) == self.sets.len() {
                self.sets.push(set);
            }
            numbers.push(number);
        }
        if self.permutes {
            numbers.sort_unstable();
        }
        self.demand(&numbers)
    }

    fn demand(&mut self, numbers: &[u16]) -> Result<usize, Message> {
        if let Some(&known) = self.demand_numbers.get(numbers) {
            return Ok(known);
        }
        let sets: Vec<StateSet> = numbers.iter().map(|&it| self.sets[usize::from(it)]).collect();
        let choices = if self.permutes { &sets[..] } else { &sets[..sets.len().min(1)] };
        let mut steps = Vec::with_capacity(choices.len());
        for (place, &set) in choices.iter().enumerate() {
            // A neighbour is best spent on the narrowest set that holds it.
            let narrower = choices.iter().filter(|&&it| it != set && it.without(set).is_empty());
            let states = narrower.fold(set, |states, &other| states.without(other));
            if !states.is_empty() && !choices[..place].contains(&set) {
                let rest = self.demand(&[&numbers[..place], &numbers[place + 1..]].concat())?;
                steps.push((states.intersection(self.distinct_states), rest));
            }
        }
        self.budget.spend(0, 2 * ENTRY_BYTES + choices.len() * size_of::<(StateSet, usize)>())?;
        let is_sure = sets.iter().all(|&set| set == self.all_states);
        self.demand_numbers.insert(numbers.into(), self.demands.len());
        self.demands.push(Demand { steps, is_sure, seen_in: 0 });
        Ok(self.demands.len() - 1)
    }

    /// Drops the candidates that cannot change the outcome, so that more lists are equal.
    fn simplify(&mut self, candidates: &mut Vec<Candidate>) {
        let is_sure = |candidate: &Candidate| self.demands[candidate.demand()].is_sure;
        let first_sure = candidates.iter().position(is_sure).expect("the last candidate is sure");
        let fallback = candidates[first_sure];
        candidates.truncate(first_sure);
        self.simplifications += 1;
        candidates.retain(|candidate| {
            let seen_in = &mut self.demands[candidate.demand()].seen_in;
            std::mem::replace(seen_in, self.simplifications) != self.simplifications
        });
        while candidates.last().is_some_and(|last| last.output() == fallback.output()) {
            candidates.pop();
        }
        for same_output in candidates.chunk_by_mut(|a, b| a.output() == b.output()) {
            same_output.sort_unstable();
        }
        candidates.push(fallback);
    }

    /// The node that chooses among candidates once `depth` cells are read, or at last the choice.
    fn node(&mut self, mut candidates: Vec<Candidate>, depth: usize) -> Result<u32, Message> {
        if depth > self.neighbours {
            return Ok(candidates[0].output().into());
        }
        self.simplify(&mut candidates);
        if let Some(&node) = self.nodes.get(candidates.as_slice()) {
            return Ok(node);
        }
        let (&fallback, doubtful) = candidates.split_last().expect("the last candidate is sure");
        let mut survivors = self.survivors(doubtful)?;
        let survivor_bytes: usize = survivors.iter().map(|list| size_of_val(&list[..])).sum();
        // A sure demand has one step, which takes any state.
        let (_, rest) = self.demands[fallback.demand()].steps[0];
        let fallback = Candidate::new(rest, fallback.output());
        // With many states, most leave nothing else.
        let only_fallback = self.node(vec![fallback], depth + 1)?;
        let mut entries: Vec<u32> = Vec::with_capacity(survivors.len());
        for (state, list) in survivors.iter_mut().enumerate() {
            entries.push(match usize::from(self.stand_ins[state]) {
                stand_in if stand_in < state => entries[stand_in],
                _ if list.is_empty() => only_fallback,
                _ => {
                    list.push(fallback);
                    self.node(std::mem::take(list), depth + 1)?
                }
            });
        }
        self.budget.bytes -= survivor_bytes;
        let bytes_before = self.builder.bytes();
        let node = self.builder.node(depth, &entries);
        let bytes = self.builder.bytes() - bytes_before + size_of_val(&candidates[..]);
        self.budget.spend(entries.len(), bytes + ENTRY_BYTES)?;
        self.nodes.insert(candidates.into(), node);
        Ok(node)
    }

    /// For each state of the next neighbour, the candidates that are left.
    fn survivors(&mut self, candidates: &[Candidate]) -> Result<Vec<Vec<Candidate>>, Message> {
        let mut survivors = vec![Vec::new(); self.stand_ins.len()];
        for candidate in candidates {
            let mut added = 0;
            for &(states, rest) in &self.demands[candidate.demand()].steps {
                for state in states.states() {
                    survivors[usize::from(state)].push(Candidate::new(rest, candidate.output()));
                    added += 1;
                }
            }
            self.budget.spend(added, added * size_of::<Candidate>())?;
        }
        Ok(survivors)
    }
}

/// Splits the states by every set that a neighbour is tested against.
fn stand_ins(table: &Table, all_states: StateSet) -> Vec<u8> {
    let cases = table.transitions.iter().flat_map(|transition| table.cases(transition));
    let sets: FxHashSet<StateSet> = cases.flat_map(|case| case.neighbours).collect();
    let mut classes = vec![all_states];
    for set in sets {
        let halves = classes.iter().flat_map(|it| [it.intersection(set), it.without(set)]);
        classes = halves.filter(|half| !half.is_empty()).collect();
    }
    let mut stand_ins = vec![0; table.states.into()];
    for class in classes {
        let lowest = class.states().next().unwrap_or_default();
        for state in class.states() {
            stand_ins[usize::from(state)] = lowest;
        }
    }
    stand_ins
}
