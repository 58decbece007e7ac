//! What a student was asked, as far as it is given, and the worlds that the rest may mean.

use super::answer::{Answer, Place, is_same_size, shared_grid};
use super::layout::{are_listed, array_of_pairs, unstacked};
use super::{rows, test_board};
use lifeforms_core::{GAMES, MAX_SIDE, Message, Point, Rect, Rule, Topology, World, message};
use lifeforms_format::Reading;

/// Only the form's games are inferred, so that no slip passes for an unusual game.
const INFERRED_GAMES: usize = 4;
/// What it costs to suppose another game than Life, and a world with no edges.
const COST_OF_GAME: u32 = 4;
const COST_OF_PLANE: u32 = 3;

/// What the student was asked.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The board that was given.
    pub start: World,
    /// How many generations to advance. Without it, the answer's own labels tell.
    pub generations: Option<u64>,
    /// The number in a line such as "Generation 1:" above the start.
    pub label: Option<u64>,
    /// Where the start's rows and columns lie in the world, if it was given as a grid.
    pub grid: Option<Rect>,
    /// How far the start was moved from the position that its file states.
    pub moved: Point,
    /// What the answer is to tell.
    pub inferred: Inferred,
}

/// The parts of a question that were not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inferred {
    /// The start is the answer's first board.
    pub start: bool,
    /// The world is as large as the answer's grids.
    pub size: bool,
    /// The world may be flat or round.
    pub edges: bool,
    /// The game may be any of the form's four.
    pub game: bool,
}

/// What is known of an output that holds its own start. Whatever is `None` is inferred.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// The game.
    pub rule: Option<Rule>,
    /// The world's width and height, which are 0 for the infinite plane.
    pub size: Option<(u32, u32)>,
    /// Whether its edges join.
    pub wraps: Option<bool>,
    /// How many generations the program was to advance.
    pub generations: Option<u64>,
}

impl Question {
    /// A question about a world that is wholly given.
    pub fn new(start: World) -> Self {
        let (moved, inferred) = Default::default();
        Self { start, generations: None, label: None, grid: None, moved, inferred }
    }

    /// The questions that a start which was read may mean, for [`check_among`](super::check_among).
    ///
    /// `start` has its cells, in the game and the world that they are to run in.
    pub fn for_start(
        reading: &Reading,
        start: World,
        generations: Option<u64>,
        is_size_given: bool,
    ) -> Vec<Self> {
        let given = reading.document.world.pattern();
        let label = reading.clone().take_figures()[0].generation;
        // A bare grid does not say whether anything lies beyond it.
        let is_open = start.topology().is_infinite() && reading.frame.is_some() && !is_size_given;
        let question = |start: World| {
            let bounds = given.bounds().zip(start.pattern().bounds());
            let offset =
                bounds.map_or_else(Point::default, |(from, to)| to.corner() - from.corner());
            Self {
                start,
                generations,
                label,
                grid: reading.frame.map(|frame| frame.translated(offset)),
                moved: if reading.states_position { offset } else { Point::default() },
                inferred: Inferred { size: is_open, edges: is_open, ..Inferred::default() },
            }
        };
        let mut questions = vec![question(start.clone())];
        // A bare list of pairs is read as counting from the middle, but a student counts from the corner.
        let is_list = reading.states_position && !reading.states_rule && reading.frame.is_none();
        if is_list && start.topology().is_finite() {
            let cornered = start.with_pattern(&given.translated(start.topology().area().corner()));
            if cornered.pattern().population() == given.population() {
                questions.insert(0, question(cornered));
            }
        }
        questions
    }

    /// The question whose start is the first of some boards. All of them are then its answer.
    pub fn from_output(answers: &[Answer], setup: &Setup) -> Result<Self, Message> {
        let given_size = setup.size.filter(|&(width, height)| width.min(height) > 0);
        let parts = match setup.rule.as_ref().and_then(Rule::row_rule) {
            Some(_) => rows::rows_of(answers),
            None => {
                given_size.and_then(|(x, y)| unstacked(answers, Rect::centred(x.into(), y.into())))
            }
        };
        let answers = parts.as_deref().unwrap_or(answers);
        let [first, _, ..] = answers else {
            return Err(message!(
                "it has only one board, so it needs a start to be checked against"
            ));
        };
        // Pairs need not have a size, so they are given one only to go with edges.
        let pairs = || array_of_pairs(answers).filter(|_| setup.wraps.is_some());
        let grid_size = shared_grid(answers).or_else(pairs).and_then(size_of);
        let (width, height) = setup.size.or(grid_size).unwrap_or_default();
        let topology = Topology::sized(width, height, setup.wraps.unwrap_or(false));
        if topology.is_infinite() && setup.wraps.is_some() && setup.size.is_none() {
            return Err(message!(
                "its boards do not show the size of the world, which its edges need"
            ));
        }

        let area = topology.area();
        let bounds = first.cells.bounds().unwrap_or(Rect::centred(1, 1));
        let moved = match first.place {
            Place::Grid(grid) => -grid.centre(),
            Place::Listed if topology.is_finite() && bounds.x.min(bounds.y) >= 0 => area.corner(),
            Place::Listed | Place::Exact => Point::default(),
            Place::Unknown => -bounds.centre(),
        };
        if !area.encloses(bounds.translated(moved)) && !first.cells.is_empty() {
            return Err(message!(
                "its first board does not fit a world of {0} × {1} cells",
                width,
                height
            ));
        }
        // Boards that do not show their size may yet have filled an array.
        let array = match first.place {
            Place::Listed => array_of_pairs(answers),
            _ => {
                let all = answers.iter().filter_map(|answer| answer.cells.bounds());
                Some(all.fold(bounds, Rect::union).translated(moved))
            }
        };
        let array = array.filter(|_| topology.is_infinite() && setup.size.is_none());
        let rule = setup.rule.clone().unwrap_or_else(Rule::life);
        rule.definition().check_grid(topology)?;
        let start = World::new(&first.cells.translated(moved), rule, topology);
        if start.pattern().population() < first.cells.population() {
            return Err(message!("its first board has more states than the game"));
        }
        Ok(Self {
            start,
            generations: setup.generations,
            label: first.generation,
            grid: shared_grid(answers).map(|grid| grid.translated(moved)).or(array),
            moved,
            inferred: Inferred {
                start: true,
                size: setup.size.is_none(),
                edges: setup.wraps.is_none() && (topology.is_finite() || array.is_some()),
                game: setup.rule.is_none(),
            },
        })
    }

    /// Whether the first of some boards shows the start.
    pub fn is_begun_by(&self, answers: &[Answer]) -> bool {
        let submission = super::Submission::new(self, answers, &[0]);
        submission.boards.first().is_some_and(|board| board.shows(self.start.pattern()))
    }

    /// An output that begins with the test board for Life is held to Life, and to that board's way round.
    pub(super) fn knowing_test_board(&self) -> Self {
        let Inferred { start: true, game: true, .. } = self.inferred else { return self.clone() };
        let Some(start) = test_board::usual_shown_by(&self.start) else { return self.clone() };
        Self {
            grid: Some(start.topology().area()),
            inferred: Inferred { game: false, size: false, ..self.inferred },
            start,
            ..self.clone()
        }
    }

    /// The question for an answer whose marks have been swapped, and whose first board is now this.
    pub(super) fn with_marks_swapped(&self, first: &Answer) -> Option<Self> {
        let cells = first.cells.translated(self.moved);
        match self.inferred.start {
            true => Some(Self { start: self.start.with_pattern(&cells), ..self.clone() }),
            // Only a first board that shows the start tells which mark is which.
            false => self.is_begun_by(std::slice::from_ref(first)).then(|| self.clone()),
        }
    }

    /// The rows and columns that an answer is likely to print.
    pub(super) fn expected_grid(&self) -> Option<Rect> {
        let topology = self.start.topology();
        self.grid.or(topology.is_finite().then(|| topology.area()))
    }

    /// The question in each game and world that it may mean, with the cost of supposing that.
    pub(super) fn variants(&self, answers: &[Answer]) -> Vec<(Self, u32)> {
        let worlds = self.worlds(answers);
        if !self.inferred.game {
            return worlds;
        }
        let in_game = |rule: Rule| {
            let extra = if rule == Rule::life() { 0 } else { COST_OF_GAME };
            worlds.iter().map(move |(question, cost)| {
                let start = question.start.with_rule(rule.clone());
                (Self { start, ..question.clone() }, cost + extra)
            })
        };
        GAMES[..INFERRED_GAMES].iter().map(|game| game.rule()).flat_map(in_game).collect()
    }

    fn worlds(&self, answers: &[Answer]) -> Vec<(Self, u32)> {
        let with = |start, grid| Self { start, grid, ..self.clone() };
        let topology = self.start.topology();
        if !self.inferred.edges {
            return vec![(self.clone(), 0)];
        }
        if topology.is_finite() {
            let with_wrap =
                |wrap| with(self.start.with_topology(topology.with_wrap(wrap)), self.grid);
            let mut worlds = vec![(with_wrap(false), 0), (with_wrap(true), 0)];
            // Boards that are each cropped to their cells, as a glider's are, can be of one size.
            if self.inferred.size && !answers.iter().any(Answer::has_margin) {
                worlds.push((with(self.start.in_plane(), None), COST_OF_PLANE));
            }
            return worlds;
        }
        let has_no_size = self.inferred.start || are_listed(answers);
        let is_answered_alike = |&grid: &Rect| {
            has_no_size
                || shared_grid(answers).is_some_and(|it| {
                    let turned = Rect::new(it.x, it.y, it.height, it.width);
                    is_same_size(it, grid) || is_same_size(turned, grid)
                })
        };
        let grid = self.grid.filter(is_answered_alike);
        let on_grid =
            [false, true].into_iter().filter_map(|wrap| confined(&self.start, grid?, wrap));
        let mut worlds: Vec<_> = on_grid
            .filter(|(start, _)| start.rule().definition().check_grid(start.topology()).is_ok())
            .map(|(start, offset)| {
                let (grid, moved) = (grid.map(|it| it.translated(-offset)), self.moved - offset);
                (Self { moved, ..with(start, grid) }, 0)
            })
            .collect();
        if worlds.is_empty() {
            return vec![(Self { inferred: Inferred::default(), ..self.clone() }, 0)];
        }
        match has_no_size {
            true => worlds.insert(0, (self.clone(), 0)),
            false => worlds.push((self.clone(), COST_OF_PLANE)),
        }
        worlds
    }
}

fn size_of(area: Rect) -> Option<(u32, u32)> {
    (area.width.max(area.height) <= MAX_SIDE.into())
        .then_some((area.width as u32, area.height as u32))
}

/// The start in a world that is just this area, and the move back. `None` if it does not fit.
pub fn confined(start: &World, area: Rect, wrap: bool) -> Option<(World, Point)> {
    let fits = start.pattern().bounds().is_none_or(|bounds| area.encloses(bounds));
    let (width, height) = size_of(area).filter(|_| fits)?;
    let topology = Topology::sized(width, height, wrap);
    let offset = area.corner() - topology.area().corner();
    let world = World::new(&start.pattern().translated(-offset), start.rule().clone(), topology);
    Some((world.at_generation(start.generation()), offset))
}
