//! The creatures that have appeared on the user's own boards.
//!
//! It looks only at the counts that a board makes anyway, and starts a job only when one of them
//! has something new. That job rules out whatever came ready-made: with the board, or as a stamp.

use crate::activity::finished;
use crate::prelude::*;
use crate::session::{KeptFile, REST};
use crate::store::{Creature, FoundCreatures, MAX_CODE_BYTES};
use crate::{Brought, Inventory, wording};
use lifeforms_analysis::{ObjectKind, Show, Tally, object_names, survey, survey_thoroughly};
use std::sync::Weak;

/// So many of the first names are those of the commonest objects in Life.
const COMMON_COUNT: usize = 24;
/// A wild rule has spaceships without end.
const MAX_UNNAMED: usize = 200;
/// Only so many of a board's latest stamps wait to be looked at.
const MAX_STAMPS: usize = 64;
/// A thorough look at more cells than this would take seconds.
const MAX_CELLS_LOOKED_INTO: u128 = 2000;

pub struct Collection {
    context: Context,
    found: FoundCreatures,
    /// How many of those the user has seen in Learn. While they look, `first_new` stays behind it.
    seen_count: usize,
    first_new: usize,
    watched: WatchedBoard,
    /// The count that was last looked at.
    counted: Weak<Inventory>,
    checking: Option<Check>,
    file: KeptFile<FoundCreatures>,
}

#[derive(Default)]
struct WatchedBoard {
    id: Option<u32>,
    /// What it was given, and has not been looked at yet.
    given: Vec<World>,
    /// The creatures in all that has been.
    ready_made: Vec<Creature>,
    has_ghost: bool,
}

/// Creatures that wait to hear whether they came ready-made.
struct Check {
    board_id: Option<u32>,
    candidates: Vec<Creature>,
    ready_made: Option<Job<Vec<Creature>>>,
}

/// A place in the collection, which may still be empty.
#[derive(Clone, Debug)]
pub struct Specimen {
    /// What it is.
    pub creature: Creature,
    /// Its cells, in its game.
    pub world: World,
    /// If not, it is shown as a silhouette.
    pub is_found: bool,
    /// Whether it was found since the user last looked.
    pub is_new: bool,
}

impl Collection {
    pub(super) fn open(context: &Context) -> Self {
        let file = KeptFile::<FoundCreatures>::open(REST, context);
        let found = file.saved().clone();
        let count = found.all.len();
        Self {
            context: context.clone(),
            found,
            seen_count: count,
            first_new: count,
            watched: WatchedBoard::default(),
            counted: Weak::new(),
            checking: None,
            file,
        }
    }

    /// In the order they were found.
    pub fn found(&self) -> &[Creature] {
        &self.found.all
    }

    /// Those that the user has not been to look at.
    pub fn unseen(&self) -> &[Creature] {
        &self.found.all[self.seen_count..]
    }

    /// `specimens` gives the same for as long as this does.
    pub fn revision(&self) -> (usize, usize) {
        (self.found.all.len(), self.first_new)
    }

    /// The common creatures, found or not, and then the others that have been found.
    pub fn specimens(&self) -> Vec<Specimen> {
        let common = Vec::from_iter(common());
        let is_rare = |creature: &&Creature| !common.iter().any(|it| it.is_same(creature));
        let specimen = |creature: &Creature| {
            let place = self.found.all.iter().position(|found| found.is_same(creature));
            Some(Specimen {
                creature: creature.clone(),
                world: creature.world()?,
                is_found: place.is_some(),
                is_new: place.is_some_and(|place| place >= self.first_new),
            })
        };
        common.iter().chain(self.found.all.iter().filter(is_rare)).filter_map(specimen).collect()
    }

    /// Why the finds are not being kept, for as long as that lasts.
    pub fn warning(&self) -> Option<Message> {
        self.file.warning()
    }

    pub(super) fn is_settled(&self) -> bool {
        self.checking.is_none() && self.file.is_settled(&self.found)
    }

    pub(super) fn poll(&mut self, is_on_show: bool, quitting: Quitting) {
        self.finish_check();
        let count = self.found.all.len();
        if is_on_show {
            self.seen_count = count;
        } else {
            self.first_new = self.seen_count;
        }
        self.file.poll(&self.found, quitting);
    }

    /// Takes note of what a board is given, and of any new count of its objects.
    pub(super) fn watch(&mut self, board: &Board) {
        let count = board.insight.inventory();
        if self.watched.id != Some(board.history.id()) {
            self.watched = WatchedBoard::of(board);
            // A count that is still there may be of the board before.
            self.counted = count.map(Arc::downgrade).unwrap_or_default();
        }
        self.watched.note_ghost(board);
        let is_new = |count: &&Arc<Inventory>| Arc::as_ptr(count) != self.counted.as_ptr();
        let Some(count) = count.filter(is_new).filter(|_| self.checking.is_none()) else { return };
        self.counted = Arc::downgrade(count);
        if !is_own(board) {
            return;
        }
        let is_known = |creature: &Creature| {
            self.found.has(creature)
                || self.watched.ready_made.iter().any(|it| it.is_same(creature))
        };
        let candidates = creatures_in(&count.tallies, count.rule()).filter(|it| !is_known(it));
        let candidates = Vec::from_iter(candidates);
        if !candidates.is_empty() {
            self.begin_check(candidates, board);
        }
    }

    fn begin_check(&mut self, candidates: Vec<Creature>, board: &Board) {
        let (given, budget) = (std::mem::take(&mut self.watched.given), board.analyst.budget());
        if given.is_empty() {
            return self.add(candidates);
        }
        let job = self.context.jobs.spawn(move |worker| {
            let mut ready_made = Vec::new();
            for world in given {
                let survey = match world.pattern().population() {
                    ..=MAX_CELLS_LOOKED_INTO => {
                        survey_thoroughly(&world, budget, &worker.cancel, drop)
                    }
                    _ => survey(&world, &worker.cancel),
                };
                ready_made
                    .extend(creatures_in(&survey.ok_or(Cancelled)?.census(), world.rule().clone()));
            }
            Ok(ready_made)
        });
        self.checking =
            Some(Check { board_id: self.watched.id, candidates, ready_made: Some(job) });
    }

    fn finish_check(&mut self) {
        let Some(mut check) = self.checking.take() else { return };
        if let Some(ready_made) = finished(&mut check.ready_made) {
            check.candidates.retain(|creature| !ready_made.iter().any(|it| it.is_same(creature)));
            self.add(check.candidates);
            if check.board_id == self.watched.id {
                self.watched.ready_made.extend(ready_made);
            }
            // A count may have come meanwhile.
            self.context.jobs.wake();
        } else if check.ready_made.is_some() {
            self.checking = Some(check);
        }
    }

    fn add(&mut self, creatures: Vec<Creature>) {
        for creature in creatures {
            let unnamed = self.found.all.iter().filter(|it| it.name.is_none()).count();
            if !self.found.has(&creature) && (creature.name.is_some() || unnamed < MAX_UNNAMED) {
                self.found.all.push(creature);
            }
        }
    }
}

/// Puts a creature on the board: close up, unless it travels.
pub fn open(creature: &Creature, board: &mut Board) {
    let Some(mut world) = creature.world() else { return };
    let Some(area) = world.pattern().bounds() else { return };
    if world.rule().definition().check_grid(Topology::CLASSIC).is_ok()
        && Topology::CLASSIC.area().encloses(area.grown(area.width.max(area.height)))
    {
        world = world.with_topology(Topology::CLASSIC);
    }
    let name = lifeforms_analysis::title(None, creature.kind).to_string();
    let close_up = Brought::for_show(&world, Show { generations: 0, speed: 0, area });
    let name = creature.name.clone().unwrap_or(name);
    let had_drawing = !board.history.summary().drawings().is_empty();
    let comments = wording::COLLECTED.into();
    board.replace(Document { name, comments, ..Document::new(world) }, Origin::Given);
    board.bring(
        Default::default(),
        close_up.framing.filter(|_| creature.kind != ObjectKind::Spaceship),
    );
    if had_drawing {
        board.offer_undo(message!(
            "This has taken your drawing's place. That is in File > Recent Boards."
        ));
    }
}

impl WatchedBoard {
    fn of(board: &Board) -> Self {
        let edit = board.timeline().edit_for(board.world().generation());
        let is_given = !edit.pattern().is_empty() && !is_random(board);
        let given = Vec::from_iter(is_given.then(|| edit.clone()));
        Self { id: Some(board.history.id()), given, ..Self::default() }
    }

    fn note_ghost(&mut self, board: &Board) {
        let ghost = board.editor.ghost.as_ref();
        let had_ghost = std::mem::replace(&mut self.has_ghost, ghost.is_some());
        let Some(ghost) = ghost else { return };
        // A ghost that is moved or turned is still the same creatures.
        let latest = self.given.last().map(|world| world.pattern().population());
        if !had_ghost || latest.is_some_and(|cells| cells != ghost.population()) {
            self.given.drain(..self.given.len().saturating_sub(MAX_STAMPS));
            self.given.push(board.world().in_plane().with_pattern(&ghost.cells()));
        }
    }
}

/// All else that the user did not draw has words or a file.
fn is_random(board: &Board) -> bool {
    board.timeline().start().origin == Origin::Given
        && board.document().name.is_empty()
        && !board.has_notes()
        && board.file().is_none()
}

fn is_own(board: &Board) -> bool {
    is_random(board) || board.timeline().edits().any(|edit| edit.origin == Origin::Drawn)
}

fn creatures_in(tallies: &[Tally], rule: Rule) -> impl Iterator<Item = Creature> {
    let rule = rule.base_of_marks().unwrap_or(rule);
    let is_worth_keeping = |tally: &&Tally| {
        (1..=MAX_CODE_BYTES).contains(&tally.apgcode.len())
            && (tally.name.is_some() || tally.kind == ObjectKind::Spaceship)
            && tally.apgcode.starts_with('x')
    };
    tallies.iter().filter(is_worth_keeping).map(move |tally| Creature {
        name: tally.name.map(str::to_owned),
        kind: tally.kind,
        period: tally.period,
        rule: rule.to_string(),
        apgcode: tally.apgcode.clone(),
    })
}

fn common() -> impl Iterator<Item = Creature> {
    object_names().take(COMMON_COUNT).filter_map(|(rule, apgcode, name)| {
        let (prefix, _) = apgcode.split_once('_')?;
        let (kind, period) = match prefix.split_at_checked(2)? {
            ("xs", _) => (ObjectKind::StillLife, 1),
            ("xp", period) => (ObjectKind::Oscillator, period.parse().ok()?),
            (_, period) => (ObjectKind::Spaceship, period.parse().ok()?),
        };
        let (name, apgcode) = (Some(name.to_owned()), apgcode.to_owned());
        Some(Creature { name, kind, period, rule: rule.to_string(), apgcode })
    })
}
