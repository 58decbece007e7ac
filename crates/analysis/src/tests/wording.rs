//! Descriptions of a selection, and the reactions that a ghost foretells.

use super::*;

/// The mirror image of `GLIDER`, which flies south-west.
const GLIDER_WESTWARD: &str = ".O. O.. OOO";

fn described(world: &World) -> String {
    let Description { title, facts, apgcode, .. } =
        describe(world, Budget::STANDARD, &Cancel::never()).unwrap();
    let mut lines = vec![title.to_string()];
    lines.extend(facts.iter().map(|(label, value)| format!("{label} {value}")));
    lines.push(apgcode.unwrap_or_else(|reason| reason.to_string()));
    lines.join(", ")
}

fn reacted(world: &World) -> Reaction {
    reaction(world, None, Budget::REACTION, &Cancel::never()).unwrap()
}

fn foretold(world: &World) -> String {
    reacted(world).message().to_string()
}

#[test]
fn a_description_has_the_heat_and_volatility_that_are_published() {
    assert_eq!(
        described(&life(GLIDER)),
        "Glider, Kind Spaceship, Period 4, Speed c/4, Heading south-east, Heat 4.0, xq4_153"
    );
    for (object, figures) in [
        (BLOCK, "Heat 0.0, Volatility 0.00"),
        (BLINKER, "Heat 4.0, Volatility 0.80"),
        (PULSAR, "Heat 42.7, Volatility 0.73"),
        ("xp15_4r4z4r4", "Heat 22.4, Volatility 1.00"),
    ] {
        let description = described(&life(object));
        assert!(description.contains(figures), "{description}");
    }
}

#[test]
fn a_description_says_why_there_is_no_apgcode() {
    assert_eq!(described(&life(R_PENTOMINO)), "Not periodic, It turns into something else.");
    let ship = described(&scene("Whirl", &[("O", 0, 0)]));
    assert!(ship.ends_with("Objects in this game have no apgcodes."), "{ship}");
    assert_eq!(describe(&life(BLOCK), Budget::STANDARD, &cancelled()), None);
}

#[test]
fn a_reaction_is_the_same_on_a_roomy_grid_as_in_the_plane() {
    for rule in ["Life", "Life:T100,100", "Life:P100,100"] {
        let of = |pieces: &[(&str, i64, i64)]| foretold(&scene(rule, pieces));
        assert_eq!(of(&[(BLOCK, 0, 0), (BLINKER, 9, 0)]), "stays as it is (period 2)");
        assert_eq!(of(&[(GLIDER, 0, 0), (BLOCK, -20, 20)]), "nothing meets");
        let two_kinds = of(&[("OO O.", 0, 0), (GLIDER, 9, 9)]);
        assert_eq!(two_kinds, "gives a block and a glider, at generation 1");
        assert_eq!(of(&[("OOO .O.", 0, 0)]), "gives 4 blinkers (period 2), at generation 9");
        assert_eq!(of(&[("6bo$2o$bo3b3o!", 0, 0)]), "dies out at generation 130");
    }
}

#[test]
fn a_reaction_says_whether_the_piece_survives() {
    const EATER: &str = "OO.. O.O. ..O. ..OO";
    let (budget, cancel) = (Budget::REACTION, &Cancel::never());
    let eater = Solo::of(&life(EATER), budget, cancel).unwrap();
    for (rule, corner) in [("Life", 0), ("Life:T100,100", 0), ("Life:T100,100", 45)] {
        let with_eater_at = |x, y| {
            let offset = Point::new(corner + x, corner + y);
            let world = scene(rule, &[(GLIDER, corner, corner), (EATER, offset.x, offset.y)]);
            reaction(&world, Some((&eater, offset)), budget, cancel).unwrap().message().to_string()
        };
        assert!(with_eater_at(7, 7).ends_with("; the piece survives"), "{}", with_eater_at(7, 7));
        assert_eq!(with_eater_at(-9, 9), "nothing meets");
        assert!((3..7).any(|x| with_eater_at(x, 7).ends_with("; the piece does not survive")));
    }
}

#[test]
fn gliders_meet_in_the_middle_of_a_round_world_or_across_its_seam() {
    for distance in [20i64, 70] {
        let gliders = |rule, middle: i64| {
            let (left, right) = (middle - distance / 2, middle + distance / 2);
            scene(rule, &[(GLIDER, left, -30), (GLIDER_WESTWARD, right, -30)])
        };
        let in_plane = reacted(&gliders("Life", 0));
        assert!(in_plane.ending.lifespan(0) > Some(0));
        assert_eq!(reacted(&gliders("Life:T100,100", 0)), in_plane);
        if distance < 50 {
            assert_eq!(reacted(&gliders("Life:T100,100", 50)), in_plane);
        }
    }
}

#[test]
fn a_reaction_gives_up_on_a_long_mess_and_heeds_an_edge() {
    assert_eq!(foretold(&life("bo$3bo$2o2b3o!")), "has no end in sight");
    assert_eq!(foretold(&scene("Life:P10,10", &[(BLINKER, 0, -5)])), "dies out at generation 2");
}
