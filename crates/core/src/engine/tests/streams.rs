//! HashLife with opposite streams of ships kept apart.

use super::*;
use crate::Symmetry;
use proptest::sample::select;
use rand::RngExt;

/// A ship, and its move in four generations.
pub type Ship = (&'static str, Point);

pub const DIAGONAL: Ship = (GLIDER, Point::new(1, 1));
const LIGHTWEIGHT: Ship = ("O..O ....O O...O .OOOO", Point::new(2, 0));
const HEAVYWEIGHT: Ship = ("..OO O....O ......O O.....O .OOOOOO", Point::new(2, 0));

/// Two streams that are about to meet, one so many rows below the other, with uneven gaps.
pub fn two_way((picture, step): Ship, ships: usize, below: i64, seed: u64) -> Pattern {
    let rng = &mut rng(seed);
    let ship = world(picture, "Life", "");
    let phases = [0, 1, 2, 3].map(|generations| oracle::advance(&ship, generations).pattern);
    let (mut cells, half_turn) = (Vec::new(), |cell: Point| Point::new(0, below) - cell);
    for is_going_back in [false, true] {
        let mut behind = 0;
        for _ in 0..ships {
            behind += rng.random_range(9..17);
            let offset = Point::new(step.x * behind, step.y * behind);
            let ship = phases[rng.random_range(0..4)].translated(-offset).points();
            cells.extend(ship.into_iter().map(|it| if is_going_back { half_turn(it) } else { it }));
        }
    }
    cells.into_iter().collect()
}

/// Streams that collide, graze or just miss, in any direction and at any place within the squares.
fn any_near_miss() -> impl Strategy<Value = World> {
    let ships = select(vec![DIAGONAL, DIAGONAL, LIGHTWEIGHT, HEAVYWEIGHT]);
    let rules = select(vec!["Life", "Life", "B36/S23", "B3/S235e"]);
    let grids = select(vec!["", "", "", "T256,256", "T300,270"]);
    (ships, rules, grids, -12..18i64, any::<[bool; 3]>(), any::<u64>()).prop_map(
        |(ship, rule, grid, below, [transpose, negate_x, negate_y], seed)| {
            let cells = two_way(ship, 3, below, seed);
            let cells = cells.transformed(Symmetry { transpose, negate_x, negate_y });
            let offset = Point::new(seed as i64 & 15, (seed >> 4) as i64 & 15);
            let moved: Pattern = cells.points().into_iter().map(|cell| cell + offset).collect();
            world("", rule, grid).with_pattern(&moved)
        },
    )
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn streams_that_nearly_touch_agree_with_the_oracle(start in any_near_miss(), leg in 1..40u64) {
        check_legs(&start, Choice::Streams, &[leg, 128])?;
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn streams_that_nearly_touch_agree_with_the_direct_engine(start in any_near_miss(), leg in 1..40u64) {
        let generations = 256 + leg % 2 * leg;
        let expected = run(&start, using(Choice::Direct), generations);
        prop_assert_eq!(run(&start, using(Choice::Streams), generations), expected);
    }
}

/// Lanes are told apart only within 256 cells, and these are also a multiple of that apart.
#[test]
fn long_streams_pass_at_any_distance() {
    for (ship, below) in [(DIAGONAL, 40), (DIAGONAL, 256), (LIGHTWEIGHT, -30), (HEAVYWEIGHT, 516)] {
        let start = world("", "Life", "").with_pattern(&two_way(ship, 40, below, 1));
        let end = run(&start, using(Choice::Streams), 4096);
        assert_eq!(end, run(&start, using(Choice::Direct), 4096));
        assert_eq!(end.pattern.population(), start.pattern.population());
    }
}

#[test]
fn streams_that_pass_take_far_less_memory_when_kept_apart() {
    let start = world("", "Life", "").with_pattern(&two_way(DIAGONAL, 300, 30, 1));
    let [together, apart] = [Choice::HashLife, Choice::Streams].map(|choice| {
        let mut simulation = Simulation::with_options(start.clone(), using(choice));
        simulation.advance(1 << 14).unwrap();
        simulation.hashlife_bytes()
    });
    assert!(2 * apart < together, "{apart} {together}");
}

#[test]
fn hashlife_sees_streams_only_where_there_are_some() {
    let streams = world("", "Life", "").with_pattern(&two_way(DIAGONAL, 300, 30, 1));
    for (start, has_streams) in [(streams, true), (soup(200, "Life", ""), false)] {
        let mut engine = hashlife_with(&start, Options::default());
        let mut was_seen = false;
        while engine.generation() < 2048 {
            engine.advance(2048, Instant::now(), &Cancel::never()).unwrap();
            was_seen |= engine.sees_streams() == Some(true);
        }
        assert_eq!(was_seen, has_streams);
    }
}
