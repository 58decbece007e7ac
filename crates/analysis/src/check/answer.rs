//! Which generation each of a student's boards shows, and where its cells lie in the world.

use super::Question;
use crate::Budget;
use lifeforms_core::{Cancel, Message, Pattern, Point, Rect, Stop};
use lifeforms_format::Reading;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Larger patterns are aligned by their corners alone.
const MAX_CELLS_VOTED_ON: u128 = 20_000;
const MAX_VOTERS: usize = 48;
const MAX_VOTED_MOVES: usize = 8;

/// One board as the student's program wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// Its cells, wherever its form puts them.
    pub cells: Pattern,
    /// What its form tells of its position.
    pub place: Place,
    /// The generation that it is labelled with.
    pub generation: Option<u64>,
}

/// What an answer's form tells of its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// The world's own coordinates, as in an RLE with a position.
    Exact,
    /// Pairs of numbers, which may count from the middle of the world or from its corner.
    Listed,
    /// Rows and columns that cover this area, dead margin and all.
    Grid(Rect),
    /// Nothing, as in a cropped RLE.
    Unknown,
}

impl Answer {
    /// Every board in what was read, unless one of them is damaged.
    pub fn all_in(reading: &mut Reading) -> Result<Vec<Self>, Message> {
        let without_grid = match (reading.states_position, reading.states_rule) {
            (true, true) => Place::Exact,
            (true, false) => Place::Listed,
            (false, _) => Place::Unknown,
        };
        let stated_generation = Some(reading.document.world.generation()).filter(|&it| it > 0);
        let mut answers = Vec::new();
        for figure in reading.take_figures() {
            answers.push(Self {
                cells: figure.cells?,
                place: figure.frame.map_or(without_grid, Place::Grid),
                generation: figure.generation.or(stated_generation),
            });
        }
        Ok(answers)
    }
}

/// A whole answer, made ready to be compared.
pub struct Submission {
    /// Never empty, and in order of generation.
    pub boards: Vec<PlacedBoard>,
    /// The part of the world that the student's program seems to have had for its own.
    pub grid: Option<Rect>,
    /// By how many generations the answer falls short. Its last board is then listed twice.
    pub shortfall: u64,
}

#[derive(Clone)]
pub struct PlacedBoard {
    /// How many generations after the start.
    pub steps: u64,
    cells: Pattern,
    /// The moves that may bring the cells into the world. With none, any move may.
    moves: Vec<Point>,
}

impl Submission {
    pub fn new(
        question: &Question,
        answers: &[Answer],
        budget: Budget,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let grid = known_grid(question, answers);
        let place = |answer: &Answer| PlacedBoard {
            steps: 0,
            cells: answer.cells.clone(),
            moves: moves_for(answer, question, grid),
        };
        let mut boards: Vec<PlacedBoard> = answers.iter().map(place).collect();
        let steps = match stated_steps(question, answers) {
            Some(steps) => steps,
            None => {
                let first = first_step(question, &boards, budget, cancel)?;
                (first..=u64::MAX).take(boards.len()).collect()
            }
        };
        for (board, steps) in boards.iter_mut().zip(steps) {
            board.steps = steps;
        }
        // An answer that stops short is right only if its last board is the one asked for too.
        let last = &boards[boards.len() - 1];
        let shortfall = question.generations.map_or(0, |asked| asked.saturating_sub(last.steps));
        if shortfall > 0 {
            boards.push(PlacedBoard { steps: last.steps + shortfall, ..last.clone() });
        }
        let likely_grid = || shared_grid(answers).map(|it| Rect::centred(it.width, it.height));
        Ok(Self { boards, grid: grid.or(question.grid).or_else(likely_grid), shortfall })
    }
}

impl PlacedBoard {
    pub fn is_unplaced(&self) -> bool {
        self.moves.is_empty() && !self.cells.is_empty()
    }

    pub fn shows(&self, cells: &Pattern) -> bool {
        if self.moves.is_empty() {
            return exact_move(&self.cells, cells).is_some();
        }
        self.moves.iter().any(|&offset| self.cells.translated(offset) == *cells)
    }

    /// The cells in whichever of their possible places shares the most with the right ones.
    pub fn laid_over(&self, right: &Pattern) -> Pattern {
        let moves =
            if self.is_unplaced() { likely_moves(&self.cells, right) } else { self.moves.clone() };
        let placed = moves.into_iter().map(|offset| self.cells.translated(offset));
        let best = placed.min_by_key(|cells| cells.without(right).population());
        best.unwrap_or_else(|| self.cells.centred())
    }
}

fn is_same_size(one: Rect, other: Rect) -> bool {
    (one.width, one.height) == (other.width, other.height)
}

/// The first board's grid, if all the boards are grids of its size.
fn shared_grid(answers: &[Answer]) -> Option<Rect> {
    let Place::Grid(first) = answers.first()?.place else { return None };
    let is_alike =
        |answer: &Answer| matches!(answer.place, Place::Grid(grid) if is_same_size(grid, first));
    answers.iter().all(is_alike).then_some(first)
}

/// Where the answer's grid lies in the world, if anything tells.
fn known_grid(question: &Question, answers: &[Answer]) -> Option<Rect> {
    let grid = shared_grid(answers)?;
    let start = &question.start;
    if is_same_size(grid, start.topology().area()) {
        return Some(start.topology().area());
    }
    // Boards that are each cropped to their cells can be of one size by chance.
    let has_margin =
        |answer: &Answer| answer.cells.bounds().is_none_or(|it| !is_same_size(it, grid));
    let answer_has_margin = answers.iter().any(has_margin);
    if let Some(given) = question.grid.filter(|&given| is_same_size(given, grid))
        && (answer_has_margin || start.pattern().bounds() != Some(given))
    {
        return Some(given);
    }
    let may_begin_at_start = answers.len() > 1 && answers[0].generation.is_none_or(|it| it <= 1);
    if !may_begin_at_start || !answer_has_margin {
        return None;
    }
    exact_move(&answers[0].cells, start.pattern()).map(|offset| grid.translated(offset))
}

fn moves_for(answer: &Answer, question: &Question, known_grid: Option<Rect>) -> Vec<Point> {
    let Some(bounds) = answer.cells.bounds() else { return Vec::new() };
    let topology = question.start.topology();
    match (answer.place, known_grid) {
        (Place::Exact, _) => vec![Point::default()],
        (Place::Grid(grid), Some(known)) => vec![known.corner() - grid.corner()],
        (Place::Grid(_) | Place::Unknown, _) => Vec::new(),
        (Place::Listed, _) => {
            let mut moves = vec![question.moved, Point::default()];
            if bounds.x >= 0 && bounds.y >= 0 {
                moves.extend(question.grid.map(Rect::corner));
                moves.extend(topology.is_finite().then(|| topology.area().corner()));
            }
            moves.retain(|&offset| topology.area().encloses(bounds.translated(offset)));
            if moves.is_empty() { vec![Point::default()] } else { moves }
        }
    }
}

/// Each board's generation, counted from the start, if the question or the labels give it.
fn stated_steps(question: &Question, answers: &[Answer]) -> Option<Vec<u64>> {
    if let (Some(asked), [_]) = (question.generations, answers) {
        return Some(vec![asked]);
    }
    let labels: Vec<u64> = answers.iter().map(|answer| answer.generation).collect::<Option<_>>()?;
    if !labels.is_sorted_by(|earlier, later| earlier < later) {
        return None;
    }
    // A program that was handed generation 50 may well call it 0.
    let base = Some(question.start.generation()).filter(|&start| start <= labels[0]).unwrap_or(0);
    Some(labels.into_iter().map(|label| label - base).collect())
}

/// Where a run of boards without labels begins.
fn first_step(
    question: &Question,
    boards: &[PlacedBoard],
    budget: Budget,
    cancel: &Cancel,
) -> Result<u64, Stop> {
    let start = &question.start;
    let later_boards = boards.len() as u64 - 1;
    let ending_as_asked = question.generations.and_then(|asked| asked.checked_sub(later_boards));
    let mut simulation = budget.full_simulation(start);
    let mut candidates = vec![0, 1];
    candidates.extend(ending_as_asked);
    candidates.sort_unstable();
    let mut fitting = Vec::new();
    for steps in candidates {
        let world = simulation.run_to(start.generation().saturating_add(steps), cancel)?;
        if boards[0].shows(world.pattern()) {
            fitting.push(steps);
        }
    }
    Ok(match ending_as_asked {
        Some(steps) if fitting.is_empty() || fitting.contains(&steps) => steps,
        _ => fitting.first().copied().unwrap_or(1),
    })
}

/// The move that turns some cells into the target, if they have its shape.
pub fn exact_move(cells: &Pattern, target: &Pattern) -> Option<Point> {
    let (Some(from), Some(to)) = (cells.bounds(), target.bounds()) else {
        return (cells == target).then(Point::default);
    };
    let offset = to.corner() - from.corner();
    let is_same_size = from.translated(offset) == to;
    (is_same_size && cells.translated(offset) == *target).then_some(offset)
}

/// The moves that are most likely to lay some cells over a target that is much like them.
fn likely_moves(cells: &Pattern, target: &Pattern) -> Vec<Point> {
    let (Some(from), Some(to)) = (cells.bounds(), target.bounds()) else { return Vec::new() };
    // Where several fit equally well, the first is taken.
    let mut moves = vec![to.centre() - from.centre()];
    for y in [to.y - from.y, to.bottom() - from.bottom()] {
        for x in [to.x - from.x, to.right() - from.right()] {
            moves.push(Point::new(x, y));
        }
    }
    if cells.population().max(target.population()) <= MAX_CELLS_VOTED_ON {
        moves.extend(most_voted(&cells.points(), &target.points()));
    }
    moves.retain(|&offset| Rect::EVERYWHERE.encloses(from.translated(offset)));
    moves
}

/// A sample of the cells votes for every move that would put each on a target.
fn most_voted(cells: &[Point], targets: &[Point]) -> impl Iterator<Item = Point> {
    let mut votes = FxHashMap::<Point, u32>::default();
    for &voter in cells.iter().step_by(cells.len().div_ceil(MAX_VOTERS)) {
        for &target in targets {
            *votes.entry(target - voter).or_default() += 1;
        }
    }
    let mut ranking: Vec<_> = votes.into_iter().collect();
    ranking.sort_unstable_by_key(|&(offset, count)| (Reverse(count), offset));
    ranking.into_iter().take(MAX_VOTED_MOVES).map(|(offset, _)| offset)
}
