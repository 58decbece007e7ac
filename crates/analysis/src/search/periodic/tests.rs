use super::*;
use crate::{Ending, identify};
use lifeforms_core::testing::{cancelled, drawn, oracle, rng};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

fn order([width, height]: [i64; 2], period: u32, [x, y]: [i64; 2], symmetry: &str) -> Order {
    Order {
        rule: Rule::life(),
        period,
        shift: Point::new(x, y),
        area: Rect::new(0, 0, width, height),
        symmetry: symmetry.parse().unwrap(),
        held: Vec::new(),
    }
}

fn search(order: &Order, threads: usize) -> Option<World> {
    match order.search(threads, &Cancel::never(), |_| {}).unwrap() {
        Delivery::Found(world) => Some(world),
        Delivery::Exhausted => None,
        Delivery::Stopped => panic!("nobody stopped it"),
    }
}

/// A board of 8 by 8 cells, with the box two cells in from its corner.
type Bits = u64;
const MARGIN: Point = Point::new(2, 2);

fn bit(cell: Point) -> Bits {
    1 << ((cell.y + MARGIN.y) * 8 + cell.x + MARGIN.x)
}

fn bits(cells: impl IntoIterator<Item = Point>) -> Bits {
    cells.into_iter().map(bit).sum()
}

/// The period and the shift of some cells, if they stay in the box until they are back.
fn motion(area: Rect, rule: Table, start: Bits) -> Option<(u32, Point)> {
    let first = |cells: Bits| i64::from(cells.trailing_zeros());
    let (inside, mut now) = (bits(area.points()), start);
    for period in 1..=12 {
        if now == 0 || now & !inside != 0 {
            break;
        }
        let is_alive_next = |&cell: &Point| {
            let around = Rect::centred(3, 3).points().filter(|&it| now & bit(cell + it) != 0);
            rule.get(around.map(Table::weight).sum())
        };
        now = bits(area.grown(1).points().filter(is_alive_next));
        if now != 0 && now >> first(now) == start >> first(start) {
            let shift =
                Point::new(first(now) % 8 - first(start) % 8, first(now) / 8 - first(start) / 8);
            return Some((period, shift));
        }
    }
    None
}

/// Whether the cells have the symmetry about their own middle, lying either way round.
fn has_symmetry(order: &Order, cells: Bits) -> bool {
    let cells: Vec<_> = order.area.points().filter(|&cell| cells & bit(cell) != 0).collect();
    Symmetry::ALL.into_iter().any(|turn| {
        let cells: Vec<_> = cells.iter().map(|&cell| turn.apply(cell)).collect();
        let (bounds, soup) = (Rect::around(cells.clone()).unwrap(), order.symmetry.area());
        let shift = turn.apply(order.shift);
        order.symmetry.moves().into_iter().all(|it| {
            let is_off_centre = it.negate_x && (bounds.width - soup.width) % 2 != 0
                || it.negate_y && (bounds.height - soup.height) % 2 != 0;
            let is_kept = cells.iter().all(|&cell| cells.contains(&it.apply_within(bounds, cell)));
            is_kept && it.apply(shift) == shift && (it.transpose || !is_off_centre)
        })
    })
}

fn random_order(rng: &mut impl RngExt) -> Order {
    let rules = [
        "B3/S23",
        "B2/S",
        "B2/S0",
        "B25/S4",
        "B34/S34",
        "B3/S013",
        "B2-a/S12",
        "B2ce3a/S01e",
        "B23/S1",
        "B2a3i/S1e2",
        "B1e2a/S",
        "B2/S34H",
        "B2/S013V",
        "B3/S0248",
    ];
    let size = *[[3, 3], [4, 3], [3, 4], [2, 4], [4, 2], [1, 3]].choose(rng).unwrap();
    let mut order = order(size, 1, [0, 0], "C1");
    order.rule = rules.choose(rng).unwrap().parse().unwrap();
    let lots = order.area.points().map(|cell| (cell, rng.random_range(0..12)));
    let held = lots.filter(|it| it.1 < 2).map(|(cell, lot)| (cell, lot == 0)).collect();
    let symmetries = Vec::from_iter(SoupSymmetry::all().filter(|it| it.suits_any_box()));
    match rng.random_range(0..4) {
        0 => order,
        1 => Order { held, ..order },
        _ => Order { symmetry: *symmetries.choose(rng).unwrap(), ..order },
    }
}

#[test]
fn a_small_box_gives_a_pattern_exactly_when_brute_force_does() {
    let (mut rng, mut found, mut ships, mut none) = (rng(28), 0, 0, 0);
    for _ in 0..80 {
        let base = random_order(&mut rng);
        let Ok((rule, _)) = base.prepare() else { continue };
        let inside = bits(base.area.points());
        let subsets =
            std::iter::successors(Some(inside), |it| it.checked_sub(1).map(|it| it & inside));
        let answers: Vec<_> =
            subsets.filter_map(|it| Some((it, motion(base.area, rule, it)?))).collect();
        // Every motion that something in the box has, and a few that perhaps nothing has.
        let mut motions: BTreeSet<_> = answers.iter().map(|it| it.1).collect();
        motions.extend(
            [(2, [0, 0]), (4, [0, 0]), (6, [0, 0]), (2, [0, 2]), (4, [1, 1])]
                .map(|(period, [x, y])| (period, Point::new(x, y))),
        );
        for (period, shift) in motions {
            let order = Order { period, shift, ..base.clone() };
            if order.check().is_err() {
                continue;
            }
            let is_held = |cells| order.held.iter().all(|it| (cells & bit(it.0) != 0) == it.1);
            let mut right = answers
                .iter()
                .filter(|it| it.1 == (period, shift))
                .map(|it| it.0)
                .filter(|&cells| is_held(cells) && has_symmetry(&order, cells));
            if let Some(world) = search(&order, 1) {
                assert!(right.any(|cells| cells == bits(world.pattern().points())), "{order:?}");
                found += 1;
                ships += usize::from(shift != Point::default());
            } else {
                assert_eq!(right.next(), None, "{order:?}");
                none += 1;
            }
        }
    }
    assert!(
        found > 40 && ships > 5 && none > 100,
        "{found} found, {ships} ships, {none} empty boxes"
    );
}

#[test]
fn known_ships_and_oscillators_are_found_with_their_exact_period() {
    for order in [
        order([16, 5], 3, [0, 1], "C1"),
        order([5, 16], 3, [-1, 0], "C1"),
        order([30, 30], 3, [0, -1], "C1"),
        order([20, 20], 4, [-1, 1], "C1"),
        order([9, 9], 4, [2, 0], "C1"),
        order([13, 13], 3, [0, 0], "D8_1"),
        order([9, 8], 5, [0, 0], "C4_4"),
    ] {
        let world = search(&order, 0).unwrap();
        let Some(Ending::Repeats(it)) = identify(&world, Budget::STANDARD, &Cancel::never()) else {
            panic!("{order:?} does not repeat");
        };
        assert_eq!((it.period, it.displacement), (order.period.into(), order.shift));
        for generation in 0..order.period {
            let bounds = oracle::advance(&world, generation.into()).pattern().bounds().unwrap();
            assert!(order.area.encloses(bounds), "{order:?}");
        }
    }
}

#[test]
fn any_number_of_threads_finds_the_same_pattern_or_none() {
    let mold = order([6, 6], 4, [0, 0], "C1");
    assert_eq!(search(&mold, 1).unwrap(), search(&mold, 5).unwrap());
    // This takes many turns, and the smallest such ship is two cells wider.
    assert_eq!(search(&order([14, 5], 3, [0, 1], "C1"), 3), None);
}

#[test]
fn a_still_life_is_completed_round_held_cells() {
    let row = drawn("OOOOOOO").translated(Point::new(10, 10));
    let held = row.points().into_iter().map(|cell| (cell, true)).collect();
    let world = search(&Order { held, ..order([30, 20], 1, [0, 0], "C1") }, 0).unwrap();
    assert!(row.without(world.pattern()).is_empty());
    assert_eq!(oracle::advance(&world, 1).pattern(), world.pattern());
}

#[test]
fn held_cells_that_no_still_life_can_have_are_picked_out() {
    let unstable = |period, cells: &str, holds_gaps: bool| {
        let cells = drawn(cells);
        let held = cells.bounds().unwrap().points().map(|cell| (cell, cells.state(cell) != 0));
        let held = held.filter(|&(_, is_alive)| is_alive || holds_gaps).collect();
        Order { held, ..order([9, 9], period, [0, 0], "C1") }.unstable_cells()
    };
    assert_eq!(unstable(1, ".O. OOO .O.", false).points(), [Point::new(1, 1)]);
    assert!(unstable(2, ".O. OOO .O.", false).is_empty());
    // The gap between these would be born.
    assert_eq!(unstable(1, "O.O ... .O.", true).points(), [Point::new(1, 1)]);
    assert!(unstable(1, "O.O ... .O.", false).is_empty());
}

#[test]
fn a_search_that_is_stopped_does_not_claim_that_there_is_none() {
    let (hard, cancel) = (order([30, 30], 19, [0, 0], "C1"), Cancel::default());
    let stop_at_first_cells = |progress: OrderProgress| {
        if !progress.partial.is_empty() {
            cancel.cancel();
        }
    };
    assert_eq!(hard.search(0, &cancel, stop_at_first_cells), Ok(Delivery::Stopped));
    assert_eq!(hard.search(0, &cancelled(), |_| {}), Ok(Delivery::Stopped));
}

#[test]
fn an_order_that_makes_no_sense_is_refused_with_the_cause() {
    let in_rule = |rule: &str, symmetry| Order {
        rule: rule.parse().unwrap(),
        ..order([8, 8], 2, [0, 0], symmetry)
    };
    for (order, cause) in [
        (order([8, 8], 0, [0, 0], "C1"), "at least 1"),
        (order([8, 8], 2, [0, 3], "C1"), "faster than light"),
        (order([8, 8], 2, [i64::MIN, 0], "C1"), "faster than light"),
        (order([1 << 30, 1 << 30], u32::MAX, [0, 0], "C1"), "too large"),
        (order([8, 8], 4, [1, 1], "D2_+1"), "along its path"),
        (order([8, 8], 4, [0, 0], "8x32"), "shape of soup"),
        (in_rule("B03/S23", "C1"), "B0"),
        (in_rule("/2/3", "C1"), "two states"),
        (in_rule("B2/S34H", "C4_4"), "does not have the symmetry"),
    ] {
        let refusal = order.check().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
