use super::*;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn parsed(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_spelling_prints_in_one_form() {
    for (text, printed) in [
        ("b3s23", "B3/S23"),
        ("S32/B33", "B3/S23"),
        ("s23b3", "B3/S23"),
        ("B3/23", "B3/S23"),
        (" B3 / S23 ", "B3/S23"),
        ("23/36", "B36/S23"),
        ("B2", "B2/S"),
        ("/2", "B2/S"),
        ("S23", "B/S23"),
        ("B2/S34H", "B2/S34H"),
        ("b13/s012v", "B13/S012V"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/4", "345/2/4"),
        ("23/3/2", "B3/S23"),
        ("12/2/5h", "12/2/5H"),
        ("B3/S2cekan34q", "B3/S2-i34q"),
        ("B2ca/S1ce", "B2ac/S1"),
        ("highlife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("BriansBrain", "/2/3"),
        (LIFE_AS_MAP, "B3/S23"),
        (&format!("{LIFE_AS_MAP}==/5"), "23/3/5"),
    ] {
        assert_eq!(parsed(text).to_string(), printed, "{text}");
    }
}

#[test]
fn a_bad_rule_is_named_with_its_cause() {
    for (text, cause) in [
        ("B9/S", "counts 9 neighbours"),
        ("B5/S2V", "has only 4"),
        ("B2z/S", "letter z after 2"),
        ("B0c/S", "letter c after 0"),
        ("B2-/S", "minus"),
        ("B2a/S2H", "V or H"),
        ("B3/B3", "once each"),
        ("23/3/300", "2 to 256"),
        ("23/03/3", "B0"),
        ("MAPabc", "base64"),
        ("WireWorld", "not supported"),
        ("Banks-I", "not supported"),
        ("Turmite_10n", "not supported"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("", "empty"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn hensel_letters_pick_out_their_arrangements() {
    let table = parsed("B2i/S").downcast::<LifeRule>().unwrap().table;
    let births: Vec<_> = (0..Table::SIZE).filter(|&square| table.get(square)).collect();
    assert_eq!(births, [0b000_101_000, 0b010_000_010]);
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
fn only_the_six_cell_neighbourhood_is_hexagonal() {
    let tilings = ["Life", "B2/S1V", "B2/S34H"].map(|text| parsed(text).definition().tiling());
    assert_eq!(tilings, [Tiling::Square, Tiling::Square, Tiling::Hexagonal]);
}

#[test]
fn ticks_edit_a_rule_that_only_counts() {
    let mut ticks = Ticks::of(parsed("12/2/5V")).unwrap();
    assert_eq!(ticks.survival, [false, true, true, false, false]);
    ticks.birth[3] = true;
    assert_eq!(ticks.rule(), parsed("12/23/5V"));
    ticks.birth[0] = true;
    assert_eq!(ticks.rule(), parsed("B023/S12V"));
    assert_eq!(Ticks::of(parsed("tlife")), None);
    assert_eq!(Ticks::of(parsed("Duel2")), None);
}
