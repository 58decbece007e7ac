use super::*;
use crate::export::population::rows;
use crate::testing::world;

#[test]
fn the_table_follows_the_run_through_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("population.csv");
    let at = |picture, generation| world(picture, "Life", "").at_generation(generation);
    let edits = [at("O", 9), at("O", 13), at("OO O.", 13), at("O", 16)];
    let pulsar = classic("Pulsar").world.at_generation(10);
    save_population(&path, &pulsar, 15, &edits, &CARRY_ON).unwrap();
    let expected = "generation,population\n10,48\n11,56\n12,72\n13,3\n14,4\n15,4\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_long_or_slow_run_has_evenly_spaced_rows_and_both_ends() {
    let pulsar = classic("Pulsar").world;
    for (until, patience, stride) in
        [(0, Duration::MAX, 1), (100_001, Duration::MAX, 2), (3001, Duration::ZERO, 8)]
    {
        let generations = (0..until).step_by(stride).chain([until]);
        let expected: Vec<_> = generations.map(|at| (at, [48, 56, 72][at as usize % 3])).collect();
        assert!(rows(&pulsar, until, &[], patience, &CARRY_ON).unwrap() == expected, "{until}");
    }
}
