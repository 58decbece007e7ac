//! Looks for the likeliest program that gives exactly a student's boards.
//!
//! Sets of up to three mistakes are tried in order of cost. If none fits, the `engines` try what an
//! array cannot, `nearest` follows whatever brings a program closer, and the rare mistakes come last.
//! Each stage has an allowance of work, so the time is bounded and the result is the same anywhere.

mod bench;
mod engines;
mod nearest;
mod view;

pub use nearest::Nearest;

use super::program::{Choice, Mistake, Printing, Program, Timing, Update, rare_choices};
use super::{Case, Diagnosis};
use crate::Budget;
use bench::Bench;
use lifeforms_core::{Cancel, Cancelled};

/// The work of each stage, in about nanoseconds.
const WORK_FOR_SETS: u64 = 300_000_000;
const WORK_FOR_RIVALS: u64 = 20_000_000;
const WORK_FOR_NEAREST: u64 = 250_000_000;
const WORK_FOR_RARE: u64 = 60_000_000;

/// The most that an explanation may cost, and how much more than the likeliest a rival set may.
const MAX_COST: u32 = 26;
const MARGIN: u32 = 7;
/// Only mistakes that cost no more are tried three at a time, or beside a slow or a rare one.
const COMMON: u32 = 6;
const MAX_FITS: usize = 12;
/// On a board of so many cells, each mistake of a dearer set shows by itself, and `nearest` finds it sooner.
const LARGE_BOARD: usize = 2_000;
const MAX_COST_IF_LARGE: u32 = 17;

/// What a stage may still spend.
pub struct Work<'a> {
    left: u64,
    has_run_out: bool,
    cancel: &'a Cancel,
}

impl<'a> Work<'a> {
    fn new(left: u64, cancel: &'a Cancel) -> Self {
        Self { left, has_run_out: false, cancel }
    }

    /// Work that cannot be afforded is not done, and what is left goes to cheaper work.
    fn spend(&mut self, work: u64) -> Option<()> {
        let left = self.left.checked_sub(work).filter(|_| !self.cancel.is_cancelled());
        self.has_run_out |= left.is_none();
        self.left = left?;
        Some(())
    }
}

/// A program that gives exactly the student's boards.
struct Fit {
    case_index: usize,
    mistakes: Vec<Mistake>,
    cost: u32,
    /// The same for programs that no board could tell apart.
    behaviour: (u64, Vec<u64>, Printing),
}

#[derive(Default)]
pub struct Findings {
    /// The likeliest first.
    fits: Vec<Fit>,
    is_cut_short: bool,
}

/// The diagnosis, and the index of the case that it belongs to. The first case is the least wrong.
pub fn explain(
    cases: &[Case],
    budget: Budget,
    cancel: &Cancel,
) -> Result<(usize, Diagnosis), Cancelled> {
    let mut work = Work::new(WORK_FOR_SETS, cancel);
    let mut benches = Vec::new();
    // The catalogue's programs step every cell of an array, which a rule of rows does not.
    let has_arrays = |(_, case): &(usize, &Case)| case.question.start.rule().row_rule().is_none();
    for (index, case) in cases.iter().enumerate().filter(has_arrays) {
        benches.extend(Bench::all_for(index, case, &mut work));
    }
    let max_cost = benches.first_mut().map_or(MAX_COST, |it| worth_of_explaining(it, &mut work));
    let mut search = Search { cases, findings: Findings::default(), max_cost, work };
    search.try_sets(&mut benches);
    cancel.check()?;
    search.findings.is_cut_short = search.work.has_run_out;

    let mut nearest = None;
    if search.findings.fits.is_empty() {
        if let Some(mistake) = engines::find(&cases[0], &mut search.findings, budget, cancel)? {
            return Ok((0, Diagnosis::Mistakes { likeliest: vec![mistake], rivals: Vec::new() }));
        }
        if let Some(bench) = benches.first_mut().filter(|bench| bench.case_index == 0) {
            nearest = search.try_nearest(bench);
            search.try_rare(bench);
            // With single steps to go by, only far-fetched sets are left when the work runs out.
            search.findings.is_cut_short &=
                nearest.is_none() || !bench.is_stepwise(&mut search.work);
        }
    }
    cancel.check()?;

    let Findings { fits, is_cut_short } = search.findings;
    let Some((best, others)) = fits.split_first() else {
        return Ok((0, Diagnosis::Unknown { nearest, is_cut_short }));
    };
    let mut rivals: Vec<Vec<Mistake>> = Vec::new();
    for Fit { mistakes, .. } in others {
        let adds_to = |known: &Vec<Mistake>| known.iter().all(|it| mistakes.contains(it));
        if !adds_to(&best.mistakes) && !rivals.iter().any(adds_to) {
            rivals.push(mistakes.clone());
        }
    }
    Ok((best.case_index, Diagnosis::Mistakes { likeliest: best.mistakes.clone(), rivals }))
}

/// Among so many programs, a far-fetched one will give any lone wrong cell by chance. So an
/// explanation may cost little more than it would to point out each wrong cell.
fn worth_of_explaining(bench: &mut Bench, work: &mut Work) -> u32 {
    const ALLOWANCE: u32 = 7;
    let right = bench.arena.right;
    let cost_of_cell = bench.arena.cell_count().max(32).ilog2();
    let wrong = bench.view(&right, work).and_then(|(arena, view)| {
        view.wrong_cells(arena, &right, view.all(), &mut Work::new(WORK_FOR_RIVALS, work.cancel))
    });
    let wrong = wrong.unwrap_or(u64::MAX).min(MAX_COST.into()) as u32;
    ALLOWANCE + wrong * cost_of_cell
}

struct Search<'a> {
    cases: &'a [Case<'a>],
    findings: Findings,
    max_cost: u32,
    work: Work<'a>,
}

impl Search<'_> {
    fn try_sets(&mut self, benches: &mut [Bench]) {
        let mut fitting = vec![Vec::new(); benches.len()];
        let is_large =
            benches.first().is_some_and(|it| it.has_sides && it.arena.cell_count() >= LARGE_BOARD);
        let last_level = if is_large { MAX_COST_IF_LARGE } else { MAX_COST };
        for level in 0..=last_level.min(self.max_cost) {
            let best = self.findings.fits.first().map(|fit| fit.cost);
            if best.is_some_and(|best| best < level) {
                self.work.left = self.work.left.min(WORK_FOR_RIVALS);
            }
            let most = if best.is_some_and(|best| best + MARGIN < level) { 1 } else { 3 };
            for (bench, fitting) in benches.iter_mut().zip(&mut fitting) {
                let Some(cost) = level.checked_sub(bench.cost) else { continue };
                let choices = bench.choices.clone();
                for_each_set(&choices, cost, most, &mut Vec::new(), &mut |set| {
                    // To add a mistake that changes nothing is no new explanation.
                    let is_known = |known: &Vec<usize>| known.iter().all(|it| set.contains(it));
                    let is_dear =
                        is_large && set.len() > 1 && set.iter().any(|&it| is_slow(&choices[it]));
                    if self.findings.fits.len() < MAX_FITS
                        && !is_dear
                        && !fitting.iter().any(is_known)
                        && self.try_set(bench, set.iter().map(|&it| &choices[it]))
                    {
                        fitting.push(set.to_vec());
                    }
                });
            }
        }
    }

    fn try_nearest(&mut self, bench: &mut Bench) -> Option<Nearest> {
        let first_wrong = self.cases[bench.case_index].check.earlier_boards + 1;
        let (choices, nearest) =
            nearest::find(bench, first_wrong, WORK_FOR_NEAREST, self.work.cancel)?;
        self.work.left = WORK_FOR_SETS;
        self.try_set(bench, choices.iter());
        nearest
    }

    fn try_rare(&mut self, bench: &mut Bench) {
        self.work.left = WORK_FOR_RARE;
        let choices = bench.choices.clone();
        let partners = choices.iter().filter(|it| it.cost <= 3 || it.reads_table).map(Some);
        let rare: Vec<_> = rare_choices(&bench.arena, bench.has_sides).collect();
        for partner in [None].into_iter().chain(partners) {
            for choice in &rare {
                let is_apart =
                    partner.is_none_or(|it| it.mistake.cause() != choice.mistake.cause());
                if is_apart && self.findings.fits.is_empty() {
                    self.try_set(bench, partner.into_iter().chain([choice]));
                }
            }
        }
    }

    /// Whether making some mistakes gives exactly the boards. If so, it is recorded.
    fn try_set<'c>(
        &mut self,
        bench: &mut Bench,
        set: impl Iterator<Item = &'c Choice> + Clone,
    ) -> bool {
        let right = bench.arena.right;
        let program = right.with_all(set.clone().map(|choice| &choice.mistake));
        let reads_table = set.clone().any(|choice| choice.reads_table);
        let Some(table) = bench.fit(&program, reads_table, &mut self.work) else { return false };
        let mut set: Vec<Choice> = set.filter(|choice| !choice.reads_table).cloned().collect();
        if reads_table && table != right.table {
            let listed = bench.choices.iter().find(|it| it.mistake == Mistake::Table(table));
            set.push(listed.cloned().unwrap_or_else(|| Choice::of_table(right.table, table)));
        }
        self.record(bench, &Program { table, ..program }, set);
        true
    }

    fn record(&mut self, bench: &Bench, program: &Program, set: Vec<Choice>) {
        /// Enough for any mistake to show that spares the first step.
        const STEPS: u64 = 3;
        let cost = bench.cost + set.iter().map(|choice| choice.cost).sum::<u32>();
        let mut mistakes: Vec<_> = set.into_iter().map(|choice| choice.mistake).collect();
        // What is said of wrong edges says enough of the world.
        let has_edges = mistakes.iter().any(|it| matches!(it, Mistake::Edges(_)));
        mistakes.extend(bench.mistake.clone().filter(|_| !has_edges));
        mistakes.sort_by_key(Mistake::cause);
        let Some(fingerprint) = bench.arena.fingerprint(program, STEPS, self.work.cancel) else {
            return;
        };
        let steps = self.cases[bench.case_index].submission.steps();
        let steps = steps.into_iter().map(|it| program.timing.steps_taken(it)).collect();
        let behaviour = (fingerprint, steps, program.printing);
        let is_likelier = |fit: &Fit| (fit.cost, fit.mistakes.len()) <= (cost, mistakes.len());
        let fits = &mut self.findings.fits;
        let is_known = fits.iter().any(|fit| fit.behaviour == behaviour && is_likelier(fit));
        if is_known || mistakes.is_empty() || cost > self.max_cost {
            return;
        }
        fits.retain(|fit| fit.behaviour != behaviour);
        let place = fits.partition_point(is_likelier);
        fits.insert(place, Fit { case_index: bench.case_index, mistakes, cost, behaviour });
    }
}

/// Visits each set of at most so many choices that costs exactly so much more than `set` does.
fn for_each_set(
    choices: &[Choice],
    cost: u32,
    most: usize,
    set: &mut Vec<usize>,
    visit: &mut dyn FnMut(&[usize]),
) {
    if cost == 0 {
        return visit(set);
    }
    let first = set.last().map_or(0, |last| last + 1);
    let costing_less = |cost| choices.partition_point(|choice| choice.cost < cost).max(first);
    let leaving_room = if set.len() + 1 < most { first..costing_less(cost / 2 + 1) } else { 0..0 };
    for index in leaving_room.chain(costing_less(cost)..costing_less(cost + 1)) {
        if may_join(choices, set, &choices[index]) {
            set.push(index);
            for_each_set(choices, cost - choices[index].cost, most, set, visit);
            set.pop();
        }
    }
}

/// Whether a choice is tried together with some that cost no more than it does.
fn may_join(choices: &[Choice], set: &[usize], choice: &Choice) -> bool {
    let mut others = set.iter().map(|&index| &choices[index]);
    let is_allowed = match set {
        [] => true,
        &[other] => choices[other].cost <= COMMON || !is_slow(choice) && !is_slow(&choices[other]),
        _ => choice.cost <= COMMON,
    };
    let is_apart = |other: &Choice| other.mistake.cause() != choice.mistake.cause();
    is_allowed && others.all(|other| is_apart(other) && !other.is_solitary && !choice.is_solitary)
}

/// Whether no witness can speak against it, so that every set with it has to be run.
fn is_slow(choice: &Choice) -> bool {
    match choice.mistake {
        Mistake::Timing(timing) => {
            matches!(timing, Timing::Doubled | Timing::Cumulative) || choice.cost > 9
        }
        Mistake::Update(update) => {
            matches!(update, Update::SharedRows { .. } | Update::TwoPasses { .. })
        }
        Mistake::Neighbours(neighbours) => neighbours.tally.is_kept(),
        _ => false,
    }
}
