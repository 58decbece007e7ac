//! What is shown of a sweep: its commonest outcomes with their pictures, and the filters that apply.

use crate::activity::lock;
use crate::prelude::*;
use lifeforms_analysis::{Fate, Outcome, Species, Sweep, SweepFilter, SweepFindings};
use lifeforms_core::Cancel;
use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

const MAX_CARDS: usize = 100;
/// How many objects are offered as filters.
const MAX_OBJECTS: usize = 200;

/// What a sweep's jobs share.
pub(super) struct Harvest {
    pub sweep: Arc<Sweep>,
    pub findings: Mutex<SweepFindings>,
    /// By the number of the placement.
    pictures: Mutex<HashMap<u32, World>>,
}

pub(super) struct Request {
    pub filter: SweepFilter,
    pub chosen: Option<Arc<Fate>>,
}

#[derive(Default)]
pub struct Gallery {
    /// How many there are in all, once they have been listed.
    pub placements: Option<u64>,
    pub tried: u64,
    pub misses: u64,
    /// How many outcomes pass the filter.
    pub outcomes: usize,
    /// The commonest of those.
    pub cards: Vec<Card>,
    /// The periods over 1 that have been seen, in order.
    pub periods: Vec<u64>,
    /// The objects that have been made, by name and then by apgcode.
    pub objects: Vec<Species>,
    /// The cells that the ghost's middle is on, in the placements of the chosen outcome.
    pub(crate) tint: Pattern,
    /// Each of those placements with that cell, in order.
    places: Vec<(Point, u32)>,
    pub(super) took: Duration,
}

#[derive(Clone)]
pub struct Card {
    pub outcome: Outcome,
    /// What its example becomes.
    pub picture: World,
}

impl Harvest {
    pub fn new(sweep: Arc<Sweep>) -> Self {
        Self { sweep, findings: Mutex::default(), pictures: Mutex::default() }
    }

    /// `None` if it is cancelled.
    pub fn gallery(&self, request: &Request, cancel: &Cancel) -> Option<Gallery> {
        let (started, sweep, filter) = (Instant::now(), &*self.sweep, &request.filter);
        let findings = lock(&self.findings);
        let (tried, misses) = (findings.tried(), findings.misses());
        let outcomes = findings.outcomes(sweep, filter);
        let unasked = SweepFilter { meets: true, survives: filter.survives, ..Default::default() };
        let all =
            if unasked == *filter { outcomes.clone() } else { findings.outcomes(sweep, &unasked) };
        let chosen = request.chosen.as_ref().map(|fate| findings.placements(sweep, filter, fate));
        drop(findings);

        let middle = |number| Some((sweep.middle_of(number)?, number));
        let mut places: Vec<_> = chosen.into_iter().flatten().filter_map(middle).collect();
        places.sort_unstable();
        let periods = all.iter().flat_map(|it| it.fate.periods()).filter(|&period| period > 1);
        let card = |outcome: &Outcome| {
            Some(Card { picture: self.picture_of(outcome, cancel)?, outcome: outcome.clone() })
        };
        let mut cards: Vec<Card> =
            outcomes.iter().take(MAX_CARDS).map(card).collect::<Option<_>>()?;
        // Those with no known end are many, but are not one outcome.
        cards.sort_by_key(|card| *card.outcome.fate == Fate::Unknown);
        Some(Gallery {
            placements: Some(sweep.count()),
            tried,
            misses,
            outcomes: outcomes.len(),
            cards,
            periods: BTreeSet::from_iter(periods).into_iter().collect(),
            objects: objects_in(sweep, &all),
            tint: places.iter().map(|&(cell, _)| cell).collect(),
            places,
            took: started.elapsed(),
        })
    }

    fn picture_of(&self, outcome: &Outcome, cancel: &Cancel) -> Option<World> {
        if let Some(picture) = lock(&self.pictures).get(&outcome.example) {
            return Some(picture.clone());
        }
        let picture = self.sweep.picture_of(outcome, cancel)?;
        lock(&self.pictures).insert(outcome.example, picture.clone());
        Some(picture)
    }
}

/// Those with names are kept first, and then those of the commonest outcomes.
fn objects_in(sweep: &Sweep, outcomes: &[Outcome]) -> Vec<Species> {
    let mut first_seen = HashMap::new();
    for (place, outcome) in outcomes.iter().enumerate() {
        for species in sweep.objects_made(&outcome.fate).filter(|it| !it.apgcode.is_empty()) {
            first_seen.entry(species).or_insert(place);
        }
    }
    let mut objects: Vec<(&Species, usize)> = first_seen.into_iter().collect();
    objects.sort_unstable_by_key(|&(species, place)| (species.name.is_none(), place, species));
    objects.truncate(MAX_OBJECTS);
    objects.sort_by_key(|(species, _)| (species.name.is_none(), species.name));
    objects.into_iter().map(|(species, _)| species.clone()).collect()
}

impl Gallery {
    /// The placements of the chosen outcome in which the ghost's middle is on a cell.
    pub(super) fn placements_at(&self, cell: Point) -> impl Iterator<Item = u32> {
        let first = self.places.partition_point(|&(middle, _)| middle < cell);
        self.places[first..].iter().take_while(move |it| it.0 == cell).map(|it| it.1)
    }
}
