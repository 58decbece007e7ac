use super::*;
use lifeforms_core::testing::{GLIDER, drawn, oracle, rng, seeded, world};
use lifeforms_core::{GAMES, Rule, Topology};
use proptest::{prelude::*, sample::select};
use rand::RngExt;

fn asked(start: &World, generations: Option<u64>) -> Question {
    Question { start: start.clone(), generations, grid: None, moved: Point::default() }
}

fn checked(question: &Question, answers: &[Answer]) -> Check {
    check(question, answers, Budget::STANDARD, &Cancel::never()).unwrap()
}

/// The rows and columns of an area, as a program prints them.
fn as_grid(cells: &Pattern, area: Rect) -> Answer {
    let place = Place::Grid(area.translated(-area.corner()));
    Answer { cells: cells.translated(-area.corner()), place, generation: None }
}

fn cropped(cells: &Pattern) -> Answer {
    Answer { cells: cells.centred(), place: Place::Unknown, generation: None }
}

fn random_board(rule: &Rule, width: u32, height: u32, wrap: bool, seed: u64) -> World {
    let topology = Topology::sized(width, height, wrap);
    let mut rng = rng(seed);
    let cells = topology.area().points().filter(|_| rng.random_bool(0.35)).collect();
    World::new(&cells, rule.clone(), topology)
}

/// As a student writes it: one array, two loops, and the oracle for what each cell becomes.
fn in_place(start: &World, scan: Scan, generations: u64) -> Pattern {
    let mut order: Vec<Point> = start.topology().area().points().collect();
    if scan == Scan::Columns {
        order.sort();
    }
    let mut world = start.clone();
    for _ in 0..generations {
        for &cell in &order {
            let only: Pattern = [cell].into_iter().collect();
            let next = oracle::advance(&world, 1).pattern().within(&only);
            world = world.with_pattern(&world.pattern().without(&only).overlaid(&next));
        }
    }
    world.pattern().clone()
}

fn made(mistake: Mistake, start: &World, generations: u64) -> Pattern {
    let (world, generations) = match mistake {
        Mistake::InPlace(scan) => return in_place(start, scan, generations),
        Mistake::Edges(topology) => (start.with_topology(topology), generations),
        Mistake::Rule(rule) => (start.with_rule(rule), generations),
        Mistake::OneTooMany => (start.clone(), generations + 1),
        Mistake::OneTooFew => (start.clone(), generations - 1),
    };
    oracle::advance(&world, generations).pattern().clone()
}

/// Those that might be taken for one another.
fn two_state_game() -> impl Strategy<Value = Rule> {
    let is_like_life = |rule: &Rule| {
        rule.states() == 2 && rule.bit_logic().is_some() && rule.definition().is_isotropic()
    };
    select(GAMES.iter().map(|game| game.rule()).filter(is_like_life).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn each_mistake_is_named_or_cannot_be_told_from_the_right_answer(
        (rule, other_rule) in (two_state_game(), two_state_game()),
        (width, height, wrap) in (4..11u32, 4..11u32, any::<bool>()),
        (seed, generations, kind, is_cropped) in (any::<u64>(), 1..4u64, 0..6usize, any::<bool>()),
    ) {
        let start = random_board(&rule, width, height, wrap, seed);
        let mistake = [
            Mistake::Edges(start.topology().with_wrap(!wrap)),
            Mistake::InPlace(Scan::Rows),
            Mistake::InPlace(Scan::Columns),
            Mistake::Rule(other_rule),
            Mistake::OneTooMany,
            Mistake::OneTooFew,
        ][kind].clone();
        let right = oracle::advance(&start, generations).pattern().clone();
        let given = made(mistake.clone(), &start, generations);
        let printed = |cells: &Pattern| {
            if is_cropped { cropped(cells) } else { as_grid(cells, start.topology().area()) }
        };
        let check = checked(&asked(&start, Some(generations)), &[printed(&given)]);
        match check.diagnosis {
            Diagnosis::Right => prop_assert_eq!(printed(&given), printed(&right)),
            // On so small a board two mistakes may agree, and then either is a true answer.
            Diagnosis::Mistake(named) => {
                prop_assert_ne!(printed(&given), printed(&right));
                prop_assert_eq!(printed(&made(named, &start, generations)), printed(&given));
            }
            other => prop_assert!(false, "{mistake:?} was taken for {other:?}"),
        }
        if !is_cropped {
            prop_assert_eq!(check.missing, right.without(&given));
            prop_assert_eq!(check.extra, given.without(&right));
        }
    }
}

#[test]
fn the_first_wrong_generation_of_several_is_found_with_or_without_the_start() {
    let start = world(GLIDER, "Life", "T8,8");
    let flat = start.with_topology(start.topology().with_wrap(false));
    let theirs = |generation| oracle::advance(&flat, generation).pattern().clone();
    let first_wrong =
        (0..).find(|&n| theirs(n) != oracle::advance(&start, n).pattern().clone()).unwrap();
    for first in [0, 1] {
        let boards: Vec<_> =
            (first..=20).map(|n| as_grid(&theirs(n), flat.topology().area())).collect();
        for generations in [None, Some(20)] {
            let check = checked(&asked(&start, generations), &boards);
            assert_eq!(check.right.generation(), first_wrong);
            assert_eq!(check.diagnosis, Diagnosis::Mistake(Mistake::Edges(flat.topology())));
            assert!(checked(&asked(&flat, generations), &boards).matches());
        }
        let check = checked(&asked(&flat, Some(21)), &boards[..4]);
        assert_eq!(check.diagnosis, Diagnosis::StopsShort(18 - first));
    }
}

#[test]
fn a_small_grid_is_found_in_a_large_world_by_its_first_board() {
    let start = world(GLIDER, "Life", "T100,100");
    let grid = Rect::new(-1, -2, 9, 9);
    let board = |generation| as_grid(oracle::advance(&start, generation).pattern(), grid);
    assert!(checked(&asked(&start, None), &[0, 1, 2, 3].map(board)).matches());
    // Generation 6 has the shape of 2, but not its place.
    let check = checked(&asked(&start, None), &[0, 1, 6].map(board));
    assert_eq!(check.right.generation(), 2);
    assert_eq!(check.diagnosis, Diagnosis::Moved(Point::new(1, 1)));
}

#[test]
fn a_cropped_answer_is_laid_where_it_fits_best() {
    let start = random_board(&Rule::life(), 20, 20, false, 7).with_topology(Topology::INFINITE);
    let right = oracle::advance(&start, 2).pattern().clone();
    let strays: Pattern = [Point::new(-30, -40), Point::new(35, 31)].into_iter().collect();
    let check = checked(&asked(&start, Some(2)), &[cropped(&right.overlaid(&strays))]);
    assert_eq!((check.missing.population(), &check.extra), (0, &strays));
    assert_eq!(check.diagnosis, Diagnosis::Unknown { tried_all: true });
    assert!(check.caveat().is_some());
}

#[test]
fn pairs_count_from_the_middle_or_the_corner_and_swapped_ones_are_recognised() {
    let start = world(".OO OO. .O.", "Life", "P12,12");
    let right = oracle::advance(&start, 3).pattern().clone();
    let diagnosis = |cells: Pattern| {
        let answer = Answer { cells, place: Place::Listed, generation: None };
        checked(&asked(&start, Some(3)), &[answer]).diagnosis
    };
    let swapped = right.transformed(Symmetry { transpose: true, ..Symmetry::IDENTITY });
    assert_eq!(diagnosis(right.clone()), Diagnosis::Right);
    assert_eq!(diagnosis(right.translated(Point::new(6, 6))), Diagnosis::Right);
    assert_eq!(diagnosis(right.translated(Point::new(7, 7))), Diagnosis::Moved(Point::new(1, 1)));
    assert_eq!(diagnosis(swapped), Diagnosis::Transposed);
}

#[test]
fn a_wrong_cell_is_explained_by_the_generation_before() {
    let start = world("OOO", "Life", "");
    let answer = Answer { cells: drawn("OOO"), place: Place::Exact, generation: Some(1) };
    let check = checked(&asked(&start, None), &[answer]);
    assert_eq!(check.verdict().to_string(), "Generation 1 is wrong: 2 missing, 2 extra.");
    let [born, lonely] = [1, 0].map(|at| check.explain(Point::new(at, at)).to_string());
    assert_eq!(born, "Missing. In generation 0 it had 3 living neighbours: a cell is born.");
    assert_eq!(lonely, "Extra. In generation 0 it had 1 living neighbour: lonely, dies.");
}

#[test]
fn mistakes_that_would_take_for_ever_are_not_tried() {
    let start = world(GLIDER, "Life", "");
    let check = checked(&asked(&start, Some(1 << 40)), &[cropped(&drawn("OOOOO"))]);
    assert_eq!(check.diagnosis, Diagnosis::Unknown { tried_all: false });
}

#[test]
fn an_answer_need_not_have_history_s_marks() {
    let plain = random_board(&Rule::life(), 12, 12, true, 1);
    let marked = plain.with_rule(plain.rule().with_history().unwrap());
    let answer = as_grid(oracle::advance(&plain, 3).pattern(), plain.topology().area());
    assert!(checked(&asked(&marked, Some(3)), &[answer]).matches());
}
