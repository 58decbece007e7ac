//! One thread's part in a search.

use super::longest::LongestLived;
use super::quick::QuickCensus;
use super::{Findings, Growth, Soups, Species};
use crate::{CensusError, Fate, SoupAnalyser};
use lifeforms_core::engine::kernel::Level;
use lifeforms_core::job::Cancel;

/// A soup that is within so many generations of missing the longest-lived gets a cheap test first.
const NARROW_LEAD: u64 = 120;
/// Where many soups explode, the quick census only wastes time. So it runs on credit, of which each
/// answer earns one.
const FIRST_CREDIT: u64 = 32;
const COST_OF_FAILURE: u64 = 16;
/// With no credit left, it is still tried on one soup in so many.
const RETRY_INTERVAL: u64 = 31;

pub struct Searcher {
    soups: Soups,
    analyser: SoupAnalyser,
    quick: Option<QuickCensus>,
    quick_credit: u64,
    findings: Findings,
    longest_lived: LongestLived,
}

impl Searcher {
    pub fn new(soups: Soups) -> Result<Self, CensusError> {
        let analyser = SoupAnalyser::new(&soups.rule)?;
        let quick = QuickCensus::new(&analyser.rule, soups.topology, Level::fastest());
        Ok(Self {
            soups,
            analyser,
            quick,
            quick_credit: FIRST_CREDIT,
            findings: Findings::default(),
            longest_lived: LongestLived::default(),
        })
    }

    /// Adds a soup to the findings, unless it is cancelled. The numbers must ascend.
    pub fn run(&mut self, number: u64, cancel: &Cancel) {
        if self.run_quickly(number, cancel).is_none() {
            self.run_plainly(number, cancel);
        }
        if self.longest_lived.is_full() {
            self.measure_lifespans(cancel);
        }
    }

    fn run_quickly(&mut self, number: u64, cancel: &Cancel) -> Option<()> {
        let soup = self.soups.clone().id(number);
        if self.quick_credit == 0 && !number.is_multiple_of(RETRY_INTERVAL) {
            return None;
        }
        let Some(ash) = self.quick.as_mut()?.take(&soup.cells(), &mut self.analyser, cancel) else {
            self.quick_credit = self.quick_credit.saturating_sub(COST_OF_FAILURE);
            return None;
        };
        self.quick_credit += 1;
        self.findings.soups += 1;
        for species in ash.objects() {
            self.findings.add_object(species, soup);
        }
        self.longest_lived.consider(soup, ash.settled_by);
        Some(())
    }

    fn run_plainly(&mut self, number: u64, cancel: &Cancel) {
        let soup = self.soups.clone().id(number);
        let fate = self.analyser.fate(&self.soups.clone().world(number), cancel);
        if cancel.is_cancelled() {
            return;
        }
        self.findings.soups += 1;
        let growth = match fate {
            Fate::Settles { objects, by } => {
                for identity in objects {
                    self.findings.add_object(&Species::of(&identity), soup);
                }
                return self.longest_lived.consider(soup, by);
            }
            Fate::Emits(identity) => Some(Growth::Emitter(Species::of(&identity))),
            Fate::Explodes => Some(Growth::Explosion),
            Fate::KeepsGrowing => Some(Growth::Unexplained),
            Fate::Unsettled => None,
        };
        self.findings.unsettled += 1;
        if let Some(growth) = growth {
            self.findings.growing.entry(growth).or_default().add(soup);
        }
    }

    fn measure_lifespans(&mut self, cancel: &Cancel) {
        let Self { soups, analyser, quick, .. } = self;
        self.longest_lived.measure(cancel, |candidate, too_short| {
            if let Some(quick) = quick
                && let Some(lifespan) = quick.lifespan(&candidate.soup.cells(), analyser, cancel)
            {
                return Some(lifespan);
            }
            let world = soups.clone().world(candidate.soup.number);
            if let Some(too_short) = too_short
                && candidate.generations <= too_short + NARROW_LEAD
                && analyser.has_settled_by(&world, too_short, cancel)
            {
                return None;
            }
            analyser.lifespan(&world, candidate.generations, cancel)
        });
    }

    /// What has been found since the last call, with the longest-lived of all its soups.
    pub fn take_findings(&mut self, cancel: &Cancel) -> Findings {
        self.measure_lifespans(cancel);
        self.findings.longest_lived.clone_from(&self.longest_lived.measured);
        std::mem::take(&mut self.findings)
    }
}
