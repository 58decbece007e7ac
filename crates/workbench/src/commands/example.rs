//! "Show me an example": a classic of the board's game, or else a start that is found by trial.

use super::paint::in_state;
use super::random::Recipe;
use crate::board::Loaded;
use crate::prelude::*;
use crate::store::Mirror;
use crate::{Brought, wording};
use lifeforms_analysis::{Classic, Show, area_covered, classics};
use lifeforms_core::rule::{RandomStart, game_name, random_start};
use lifeforms_core::{Builder, Cancel, Simulation, Tiling};

/// For how long a start is tried, and then shown. It is even, for the games that alternate.
const TRIAL: u64 = 96;
const SPEED: u64 = 15;
/// A start whose last stretch changes so many cells is lively enough to end the trials.
const LIVELY: u128 = 150;
const STRETCH: u64 = 22;
/// The sides of the seeds that are tried, which are seen close up as they grow.
const SEED_SIDES: [i64; 12] = [7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 21, 24];
const SOUP_DENSITIES: [f64; 4] = [0.5, 0.3, 0.12, 0.75];
/// Of a game with many states, only so many are tried as a lone cell.
const MAX_LONE_STATES: u16 = 8;
/// An ant is watched for about so many generations, or until it has covered so many cells across.
const MAX_ANT_GENERATIONS: u64 = 40_000;
const ANT_RANGE: i64 = 70;
const ANT_SECONDS: u64 = 6;

pub fn show(board: &mut Board) {
    let rule = board.world().rule().clone();
    let turn = match &board.last_example {
        Some((game, turn)) if game.is_same_game_as(&rule) => turn + 1,
        _ => 0,
    };
    board.last_example = Some((rule.clone(), turn));
    board.incoming.start_with_cancel(Task::Scattering, move |_, cancel| {
        let (document, show) = example(&rule, turn, cancel);
        let brought = Brought::for_show(&document.world, show);
        Loaded::Example(Box::new(document), brought)
    });
}

pub fn take_in(board: &mut Board, document: Document, brought: Brought) {
    board.replace(document, Origin::Given);
    board.bring_all(brought);
    board.notices.tell(message!("Press Start to watch it."));
}

pub(crate) fn example(rule: &Rule, turn: usize, cancel: &Cancel) -> (Document, Show) {
    let game = rule.history_base().unwrap_or(rule.clone());
    let is_offered =
        |classic: &&Classic| classic.is_example && classic.rule().is_same_game_as(&game);
    let offered: Vec<&Classic> = classics().iter().filter(is_offered).collect();
    let (mut document, show) = match offered.get(turn % offered.len().max(1)) {
        Some(classic) => (classic.document(), classic.show(cancel)),
        None => match game.ants() {
            Some(ants) => lone_ant(&game, ants.on_empty_cells()[turn % 4], cancel),
            None => liveliest(&game, turn as u64, cancel),
        },
    };
    if rule.lenia().is_none() {
        document.world = document.world.with_rule(rule.clone());
    }
    (document, show)
}

/// It is watched until its pattern has had time to form, or it has set off down a road.
fn lone_ant(rule: &Rule, state: u8, cancel: &Cancel) -> (Document, Show) {
    let world = World::new(&in_state([Point::default()], state), rule.clone(), Topology::INFINITE);
    let mut simulation = Simulation::new(world.clone());
    let (mut generations, mut area) = (0, Rect::centred(1, 1));
    while generations < MAX_ANT_GENERATIONS && area.width.max(area.height) < ANT_RANGE {
        generations += generations / 4 + 16;
        let Ok(later) = simulation.run_to(generations, cancel) else { break };
        area = later.pattern().bounds().map_or(area, |bounds| area.union(bounds));
    }
    let document = Document {
        name: message!("An example of {0}", game_name(rule)).to_string(),
        comments: wording::LONE_ANT.into(),
        ..Document::new(world)
    };
    (document, Show { generations, speed: generations / ANT_SECONDS, area })
}

/// The first start that is lively enough, or failing that the one that comes nearest.
fn liveliest(rule: &Rule, turn: u64, cancel: &Cancel) -> (Document, Show) {
    let mut best: Option<(Liveliness, World)> = None;
    for world in starts(rule, turn) {
        let life = Liveliness::of(&world, cancel).unwrap_or_default();
        if best.as_ref().is_none_or(|(most, _)| life > *most) {
            best = Some((life, world));
        }
        if life.late_changes >= LIVELY || cancel.is_cancelled() {
            break;
        }
    }
    let (Liveliness { lasts, .. }, world) = best.expect("there is always a start");
    let area = area_covered(&world, TRIAL, cancel).unwrap_or(Topology::CLASSIC.area());
    let comments = match lasts {
        TRIAL.. => wording::LIVELY_START,
        _ => wording::LONGEST_START,
    };
    let document = Document {
        name: message!("An example of {0}", game_name(rule)).to_string(),
        comments: comments.into(),
        ..Document::new(world)
    };
    let generations = lasts.clamp(1, TRIAL);
    (document, Show { generations, speed: (SPEED * generations).div_ceil(TRIAL), area })
}

/// How much there is to see in a trial. The first field counts for most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Liveliness {
    /// How many cells change in its last stretch. Dying out does not count.
    late_changes: u128,
    /// For how many generations anything changes.
    lasts: u64,
}

impl Liveliness {
    fn of(world: &World, cancel: &Cancel) -> Option<Self> {
        let mut simulation = Simulation::new(world.clone());
        let before = simulation.run_for(TRIAL - STRETCH, cancel).ok()?;
        let after = simulation.run_for(STRETCH, cancel).ok()?;
        let changed = lifeforms_analysis::differing_cells(before.pattern(), after.pattern());
        let late_changes = changed.population().min(after.pattern().population());
        let lasts = if late_changes > 0 { TRIAL } else { time_to_rest(world, cancel)? };
        Some(Self { late_changes, lasts })
    }
}

/// After how many generations nothing changes, or else the whole trial.
fn time_to_rest(world: &World, cancel: &Cancel) -> Option<u64> {
    let period = world.rule().definition().period();
    let (mut simulation, mut before) = (Simulation::new(world.clone()), world.clone());
    for age in (0..TRIAL).step_by(period as usize) {
        let after = simulation.run_for(period, cancel).ok()?;
        if after.pattern() == before.pattern() {
            return Some(age);
        }
        before = after;
    }
    Some(TRIAL)
}

/// What to try, the best to look at first: a small seed that grows says more than noise does.
fn starts(rule: &Rule, turn: u64) -> impl Iterator<Item = World> {
    let whole = Topology::CLASSIC.area();
    let start = random_start(rule);
    let is_square = rule.definition().tiling() == Tiling::Square;
    let mirror = if is_square { Mirror::EightWay } else { Mirror::Off };
    let lone_cell = |cell: Point, state: u16| {
        let mut builder = Builder::default();
        builder.add_cell(cell, state as u8);
        builder.finish()
    };
    let seeds = SEED_SIDES.map(|side| (Rect::centred(side, side), 0.5, mirror));
    let soups = |area: Rect| SOUP_DENSITIES.map(|density| (area, density, Mirror::Off));
    let (lone_cells, trials) = match start {
        RandomStart::TopRow => {
            let lone = (turn == 0).then(|| lone_cell(Point::new(0, whole.y), 1));
            (Vec::from_iter(lone), soups(Rect { height: 1, ..whole }).to_vec())
        }
        RandomStart::MixedStates => {
            let states = (1..rule.states().min(MAX_LONE_STATES)).filter(|_| turn == 0);
            let lone = states.map(|state| lone_cell(Point::default(), state));
            (lone.collect(), [&seeds[..], &soups(whole)].concat())
        }
        RandomStart::Soup | RandomStart::Patch => {
            (Vec::new(), [&seeds[..], &soups(whole)].concat())
        }
        _ => (Vec::new(), soups(whole).to_vec()),
    };
    let allows = |grid| rule.definition().check_grid(grid).is_ok();
    let grid = if allows(Topology::CLASSIC) { Topology::CLASSIC } else { Topology::INFINITE };
    // Where cells fade, a seed sends out waves that would cancel each other round the world.
    let fades = rule.states() > 2 && matches!(start, RandomStart::Soup | RandomStart::Patch);
    let seeds_grid = if fades && allows(Topology::INFINITE) { Topology::INFINITE } else { grid };
    let lone = Vec::from_iter(lone_cells.iter().map(|it| World::new(it, rule.clone(), grid)));
    let rule = rule.clone();
    let made = trials.into_iter().zip(100 * turn..).map(move |((area, density, mirror), seed)| {
        let recipe =
            Recipe { start: start.clone(), rule: rule.clone(), area, density, mirror, seed };
        World::new(&recipe.cells(), recipe.rule, if area == whole { grid } else { seeds_grid })
    });
    lone.into_iter().chain(made).filter(|world| !world.pattern().is_empty())
}
