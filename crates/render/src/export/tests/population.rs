use super::*;
use crate::export::population::rows;
use lifeforms_core::Pattern;
use lifeforms_core::testing::world;
use std::cell::RefCell;

#[test]
fn the_table_follows_the_run_through_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("population.csv");
    let at = |picture, generation| world(picture, "Life", "").at_generation(generation);
    let edits = [at("O", 9), at("O", 13), at("OO O.", 13), at("O", 16)];
    let pulsar = classic("Pulsar").world.at_generation(10);
    save_population(&path, &pulsar, 15, &edits, &NEVER_CANCELLED, &|_| {}).unwrap();
    let expected = "generation,population\n10,48\n11,56\n12,72\n13,3\n14,4\n15,4\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_long_or_large_run_has_evenly_spaced_rows_and_both_ends() {
    let pulsar = classic("Pulsar").world;
    for (until, stride) in [(0, 1), (100_001, 2)] {
        let generations = (0..until).step_by(stride).chain([until]);
        let expected: Vec<_> = generations.map(|at| (at, [48, 56, 72][at as usize % 3])).collect();
        assert!(
            rows(&pulsar, until, &[], &NEVER_CANCELLED, &|_| {}).unwrap() == expected,
            "{until}"
        );
    }
    let empty = world("", "Life Without Death", "T1024,1024");
    let full = empty.with_pattern(&Pattern::filled(empty.topology().area()));
    let expected: Vec<_> = (0..3001).step_by(4).chain([3001]).map(|at| (at, 1 << 20)).collect();
    assert!(rows(&full, 3001, &[], &NEVER_CANCELLED, &|_| {}).unwrap() == expected);
}

#[test]
fn a_table_and_a_gif_report_their_progress() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("export");
    let shares = RefCell::new(Vec::new());
    let progress = |share| shares.borrow_mut().push(share);
    let glider = Request::new(classic("Glider"), PictureKind::Gif);
    save_population(&path, &glider.document.world, 4, &[], &NEVER_CANCELLED, &progress).unwrap();
    assert_eq!(shares.take(), [0.0, 0.25, 0.5, 0.75, 1.0]);
    save(&path, &glider, &NEVER_CANCELLED, &progress).unwrap();
    assert_eq!(shares.take(), [0.0, 0.25, 0.5, 0.75, 1.0]);
}
