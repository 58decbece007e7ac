use super::*;
use crate::testing::{any_rule, seeded};
use proptest::prelude::*;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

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
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), printed, "{text}");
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
fn games_are_spelled_as_they_print() {
    for game in &GAMES {
        assert_eq!(game.rule().to_string(), game.spelling);
        assert_eq!(game.name.parse(), Ok(game.rule()));
    }
}

#[test]
fn hensel_letters_pick_out_their_arrangements() {
    let table = "B2i/S".parse::<Rule>().unwrap().table();
    let births: Vec<_> = (0..Table::SIZE).filter(|&square| table.get(square)).collect();
    assert_eq!(births, [0b000_101_000, 0b010_000_010]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_printed_rule_reads_back(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}
