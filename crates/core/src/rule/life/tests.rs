use super::*;
use crate::Tiling;
use crate::testing::parsed;

#[test]
fn hexagonal_letters_pick_out_their_arrangements() {
    let is_born = |text: &str, ring: [u8; 6]| {
        let [n, e, se, s, w, nw] = ring;
        parsed(text).definition().next_state(Phase::default(), 0, &[nw, n, w, e, s, se]) == 1
    };
    for (class, ring) in [
        ("2o", [1, 0, 0, 0, 0, 1]),
        ("2m", [0, 1, 0, 1, 0, 0]),
        ("2p", [0, 0, 1, 0, 0, 1]),
        ("3o", [1, 1, 0, 0, 0, 1]),
        ("3m", [1, 1, 0, 1, 0, 0]),
        ("3m", [1, 1, 0, 0, 1, 0]),
        ("3p", [0, 1, 0, 1, 0, 1]),
        ("4o", [1, 1, 0, 0, 1, 1]),
        ("4m", [0, 1, 1, 1, 0, 1]),
        ("4p", [1, 0, 1, 1, 0, 1]),
    ] {
        let (count, letter) = class.split_at(1);
        assert!(is_born(&format!("B{class}/SH"), ring), "{class}");
        assert!(!is_born(&format!("B{count}-{letter}/SH"), ring), "{class}");
    }
}

#[test]
fn a_tripod_counts_north_west_and_south_east() {
    let neighbours = parsed("B1/SHT").definition().neighbours(Phase::default());
    assert_eq!(neighbours, [(0, -1), (-1, 0), (1, 1)].map(|(x, y)| Point::new(x, y)));
}

#[test]
fn a_map_that_golly_reads_is_not_printed_in_a_spelling_that_it_does_not() {
    for text in ["B2o/S2mH", "B1/S2HT"] {
        let table = parsed(text).written_table().unwrap();
        assert!(rule(table, 2, Neighbourhood::Moore).to_string().starts_with("MAP"), "{text}");
    }
}

#[test]
fn a_rule_is_put_into_words() {
    for (text, sentences) in [
        ("Life", "Born with 3 neighbours, survives with 2 or 3."),
        ("B1/S", "Born with 1 neighbour, and never survives."),
        ("B/S012345678", "Never born, and never dies."),
        ("B1/S1V", "Born with 1 neighbour, survives with 1. Only the four side cells count."),
        ("B2/S3H", "Born with 2 neighbours, survives with 3. Six cells count, as on a honeycomb."),
        ("/2/3", "Born with 2 neighbours, and never survives. Dying cells fade for 1 generation."),
        (
            "345/2/4",
            "Born with 2 neighbours, survives with 3, 4 or 5. Dying cells fade for 2 generations.",
        ),
        (
            "B02a/S",
            "B02a/S: it matters where the neighbours are, not only how many. \
             Cells show where they differ from empty space.",
        ),
    ] {
        assert_eq!(parsed(text).definition().describe().to_string(), sentences);
    }
}

#[test]
fn only_rules_with_an_h_are_hexagonal() {
    let tiling = |text| parsed(text).definition().tiling();
    assert_eq!(["Life", "B2/S1V"].map(tiling), [Tiling::Square; 2]);
    assert_eq!(["B2/S34H", "B2o/S2mH", "B1/S2HT"].map(tiling), [Tiling::Hexagonal; 3]);
}

#[test]
fn only_a_rule_that_counts_has_ticks() {
    assert_eq!(Ticks::of(&parsed("12/2/5V")).unwrap().survival, [false, true, true, false, false]);
    assert_eq!(Ticks::of(&parsed("tlife")), None);
    assert_eq!(Ticks::of(&parsed("Duel2")), None);
}

#[test]
fn a_count_or_an_arrangement_is_toggled() {
    for (rule, name, setting, toggled) in [
        ("12/2/5V", "B3", Setting::Off, "12/23/5V"),
        ("12/23/5V", "B0", Setting::Off, "B023/S12V"),
        ("tlife", "S2", Setting::Partly, "B3/S234q"),
        ("tlife", "S4q", Setting::On, "B3/S2-i3"),
        ("Life", "B2k", Setting::Off, "B2k3/S23"),
        ("B2/S34H", "S3p", Setting::On, "B2/S3-p4H"),
    ] {
        let rule = parsed(rule);
        let conditions = [Condition::counts(&rule), Condition::arrangements(&rule)].concat();
        let condition = conditions.iter().find(|it| it.to_string() == name).unwrap();
        assert_eq!(condition.setting_in(&rule), setting, "{name} in {rule}");
        assert_eq!(condition.toggled_in(&rule), Some(parsed(toggled)));
    }
    assert_eq!(Condition::counts(&parsed("WireWorld")), []);
}

#[test]
fn every_arrangement_is_named_as_it_is_spelt() {
    for (nothing, suffix, count) in [("B/S", "", 102), ("B/SH", "H", 26)] {
        let conditions = Condition::arrangements(&parsed(&format!("B2/S{suffix}")));
        assert_eq!(conditions.len(), count);
        for condition in conditions {
            let table = parsed(&format!("{condition}{suffix}")).written_table().unwrap();
            assert!(table == condition.squares && table.get(condition.example), "{condition}");
            assert_eq!(condition.setting_in(&parsed(nothing)), Setting::Off);
        }
    }
}
