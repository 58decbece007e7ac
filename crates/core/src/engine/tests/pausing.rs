//! HashLife when it is stopped in the middle of a batch.

use super::streams::{DIAGONAL, two_way};
use super::*;
use crate::testing::cancelled;
use rand::RngExt;
use std::time::Duration;

/// Streams that pass, beside some chaos.
fn busy(grid: &str) -> World {
    let chaos = soup(90, "Life", "").pattern.translated(Point::new(120, -120));
    world("", "Life", grid).with_pattern(&two_way(DIAGONAL, 15, 24, 1).overlaid(&chaos))
}

/// With no time, it pauses at every check. With so little memory, it also collects at many.
#[test]
fn pauses_collections_and_changes_of_mind_lose_nothing() {
    let (rng, go_on) = (&mut rng(1), &Cancel::never());
    for grid in ["", "T512,512", "T600,510"] {
        let start = busy(grid);
        for level in Level::available() {
            let options = Options { level, memory_mb: 1, ..Options::default() };
            let mut engine = hashlife_with(&start, options);
            let mut direct = Simulation::with_options(start.clone(), using(Choice::Direct));
            let (mut target, mut collections, mut bytes) = (0, 0, 0);
            while collections < 3 {
                if engine.generation() == target || rng.random_ratio(1, 30) {
                    target =
                        engine.generation() + (rng.random_range(1..4) << rng.random_range(0..11));
                }
                if rng.random_ratio(1, 20) {
                    engine.keep_streams_apart(rng.random());
                }
                let cancel = if rng.random_ratio(1, 8) { cancelled() } else { Cancel::never() };
                let outcome = engine.advance(target, Instant::now(), &cancel);
                assert!(
                    outcome.is_ok() || outcome == Err(Stop::Cancelled) && cancel.is_cancelled()
                );
                let has_shrunk =
                    engine.bytes() < std::mem::replace(&mut bytes, engine.bytes()) / 3 * 2;
                collections += u32::from(has_shrunk);
                if collections == 3 || rng.random_ratio(1, 10) {
                    let expected = direct.run_to(engine.generation(), go_on).unwrap().pattern;
                    assert_eq!(engine.snapshot(go_on).unwrap(), expected, "{grid} {level:?}");
                }
                assert!(engine.generation() < 1 << 20, "it should have run short of memory");
            }
        }
    }
}

/// Analysis counts HashLife's work by its memory.
#[test]
fn the_memory_taken_does_not_depend_on_the_machine() {
    for is_apart in [false, true] {
        let bytes_with = |level, slice| {
            let mut engine = hashlife_with(&busy(""), Options { level, ..Options::default() });
            engine.keep_streams_apart(is_apart);
            while engine.generation() < 1000 {
                engine.advance(1000, Instant::now() + slice, &Cancel::never()).unwrap();
            }
            engine.bytes()
        };
        let unbroken = bytes_with(Level::Portable, Duration::from_secs(3600));
        assert_eq!(bytes_with(Level::fastest(), Duration::ZERO), unbroken);
    }
}

/// Long futures are set aside during short steps, and must not outlive a change of phase.
#[test]
fn long_and_short_steps_can_alternate() {
    for rule in ["Life", "B0123478/S01234678", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Whirl"] {
        for grid in ["T64,64", ""] {
            let start = soup(24, rule, grid);
            let [mut direct, mut hashlife] = [Choice::Direct, Choice::HashLife]
                .map(|choice| Simulation::with_options(start.clone(), using(choice)));
            for (index, leg) in [64, 2, 62, 1, 64, 63, 128, 4, 32, 256].into_iter().enumerate() {
                // Taking up the start again brings back squares whose futures it has known.
                let from = if index % 3 == 0 {
                    start.clone().at_generation(index as u64)
                } else {
                    direct.world()
                };
                let [expected, found] = [&mut direct, &mut hashlife]
                    .map(|it| it.run_from(&from, leg, &Cancel::never()));
                assert_eq!(found, expected, "{rule} {grid} {index}");
            }
        }
    }
}
