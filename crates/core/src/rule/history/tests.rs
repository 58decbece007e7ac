use super::*;
use crate::testing::{Cells, check_refusals, fate, parsed, pattern_of, world};

#[test]
fn a_suffix_follows_any_spelling_of_the_base() {
    for (text, printed, states) in [
        ("lifehistory", "LifeHistory", 7),
        ("23/3 Super", "LifeSuper", 26),
        ("HighLifeHistory", "B36/S23History", 7),
        ("b2/s34hINVESTIGATOR", "B2/S34HInvestigator", 21),
        ("B0123478/S01234678History", "B0123478/S01234678History", 7),
        ("Bugs History", "R5,C0,M1,S34..58,B34..45,NMHistory", 7),
        ("R1,C2,S2-3,B3,N@FFhistory", "R1,C0,S2-3,B3,N@ffHistory", 7),
        // These bases do not show in what they do how far a wall reaches.
        ("B/SVHistory", "MAPAAAAAAHistory", 7),
        ("MAPAQIDBAUGBwgJCgsMDQ4PEA==Super", "MAPAQIDBAUGBwgJCgsMDQ4PEASuper", 26),
    ] {
        assert_eq!((parsed(text).to_string().as_str(), parsed(text).states()), (printed, states));
    }
    assert_ne!(parsed("B/SVHistory"), parsed("B/SHistory"));
}

#[test]
fn a_base_that_cannot_be_extended_is_refused_for_the_true_reason() {
    check_refusals::<Rule>(&[
        ("R1,C0,S2-3,B3,NW111101111Super", "has Super, which goes only with Life's kin"),
        ("BugsInvestigator", "has Investigator, which goes only with Life's kin"),
        ("R2,C3,S2,B3History", "two-state rule before History"),
        ("R2,C0,S2,B0-3History", "has B0"),
        ("R2,C0,S25,B3History", "counts up to 25"),
        ("CrittersHistory", "has History, which goes only with"),
        ("R1/T3/C3/NMHistory", "has History, which goes only with"),
        ("W30History", "has History, which goes only with"),
    ]);
}

#[test]
fn history_over_sums_is_history_over_the_same_rule_of_lifes_family() {
    for (grid, seed) in ["T40,30", "P40,30", ""].into_iter().cycle().zip(0..6) {
        let empty = world("", "LifeHistory", grid);
        let soup = crate::testing::soup_in(&empty, seed);
        let start = empty.with_pattern(&soup.limited_to(if seed < 3 { 7 } else { 6 }));
        let by_sums = start.with_rule(parsed("R1,C0,S2-3,B3History"));
        // A small world settles, and is then skipped through.
        let generations = if grid.is_empty() { 300 } else { (1 << 40) + 1 };
        let [expected, found] = [start, by_sums]
            .map(|start| crate::testing::run(&start, Default::default(), generations).pattern);
        assert_eq!(found, expected, "{grid} {seed}");
    }
}

#[test]
fn history_is_turned_on_and_off() {
    for base in ["Life", "B2/S34H", "tlife", "Bugs", "B4/S34L"].map(parsed) {
        assert_eq!(base.with_history().and_then(|rule| rule.history_base()), Some(base));
    }
    for other in
        ["B03/S23", "345/2/4", "LifeHistory", "Duel1", "BugsHistory", "R2,C3,S2,B3"].map(parsed)
    {
        assert_eq!(other.with_history(), None);
    }
    assert_eq!(parsed("LifeSuper").history_base(), None);
}

#[test]
fn without_its_marks_a_world_has_the_odd_states_alive() {
    let row: Cells = (1..7).map(|state| (Point::new(i64::from(state) - 1, 0), state)).collect();
    for rule in ["HighLifeHistory", "HighLifeSuper"] {
        let marked = world("", rule, "T20,20").with_pattern(&pattern_of(&row));
        assert_eq!(marked.without_marks(), world("O.O.O", "HighLife", "T20,20"), "{rule}");
    }
}

#[test]
fn marks_follow_their_cells() {
    for (state, neighbours, next, reason) in [
        (1, &[1, 3][..], 1, "2 living neighbours: happy, lives on"),
        (1, &[2, 4], 2, "0 living neighbours: lonely, dies, and becomes \"once alive\""),
        (5, &[1, 1, 6], 4, "Beside a wall: dies, and becomes \"marked, dead\""),
        (4, &[1, 5, 3, 6], 3, "a cell is born, and becomes \"marked, alive\""),
        (6, &[1, 1, 1], 6, "A wall never changes"),
        (8, &[1, 1, 1, 6], 0, "Beside a wall: is wiped out"),
        (0, &[9, 9, 7], 9, "second trail"),
        (0, &[9, 9, 3], 1, "born"),
        (0, &[15, 3, 15], 15, "no trail 2"),
        (0, &[15, 7, 17], 13, "no trail 1"),
        (15, &[], 0, "lonely"),
        (14, &[], 0, "lasts for one generation"),
        (24, &[14], 18, "A label beside \"fleeting label\", and becomes \"cycling label 1\""),
        (18, &[20], 18, "0 living neighbours"),
    ] {
        let (found, words) = fate("LifeSuper", state, neighbours);
        assert!(found == next && words.contains(reason), "{state} {neighbours:?}: {found} {words}");
    }
}

#[test]
fn probes_overrule_the_base_rule() {
    for (state, neighbours, next, reason) in [
        (1, &[1, 1, 3][..], 0, "Beside \"killer, off\": dies"),
        (0, &[9, 15], 1, "Beside \"breeder, off\": a cell is born"),
        (0, &[15, 4, 4], 0, "and no living cell: stays empty"),
        (0, &[15, 4, 1], 1, "3 living neighbours: a cell is born"),
        (0, &[17, 19, 4, 18], 1, "3 living neighbours"),
        (1, &[17, 19, 4, 5], 0, "1 living neighbour: lonely"),
        (20, &[], 19, "A blinking cell"),
        (5, &[1, 1, 1], 5, "never changes"),
    ] {
        let (found, words) = fate("LifeInvestigator", state, neighbours);
        assert!(found == next && words.contains(reason), "{state} {neighbours:?}: {found} {words}");
    }
}

#[test]
fn a_game_keeps_its_own_start_and_sentence_under_history() {
    use crate::rule::{game_sentence, random_start};
    let (plain, marked) = (parsed("Bugs"), parsed("BugsHistory"));
    assert_eq!(random_start(&marked), random_start(&plain));
    assert!(game_sentence(&marked).to_string().starts_with(&game_sentence(&plain).to_string()));
}

#[test]
fn a_suffix_is_refused_after_another_and_after_a_rule_of_rows() {
    assert!(format!("Life{}", "History".repeat(200_000)).parse::<Rule>().is_err());
    check_refusals::<Rule>(&[("Rule 30History", "has History, which goes only with")]);
}
