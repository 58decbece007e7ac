use crate::rule::Phase;
use crate::testing::{fate, oracle, parsed, rng, world};
use crate::{Pattern, Point, Rect, Tiling, parse_rule_and_grid};

const BUGS: &str = "R5,C0,M1,S34..58,B34..45,NM";

#[test]
fn each_neighbourhood_has_its_size_and_its_symmetry() {
    let square = [
        ("M", 48),
        ("N", 24),
        ("C", 36),
        ("2", 28),
        ("B", 24),
        ("D", 24),
        ("+", 12),
        ("X", 12),
        ("*", 24),
        ("#", 24),
        ("G", 48),
    ];
    for (tiling, shapes) in [
        (Tiling::Square, &square[..]),
        (Tiling::Hexagonal, &[("H", 36), ("A", 18), ("3", 9)]),
        (Tiling::Triangular, &[("L", 72)]),
    ] {
        for &(letter, cells) in shapes {
            let rule = parsed(&format!("R3,C0,S,B,N{letter}"));
            let rule = rule.definition();
            assert_eq!(rule.neighbours(Phase::default()).len(), cells, "{letter}");
            assert_eq!(rule.tiling(), tiling);
            assert_eq!(rule.is_isotropic(), tiling == Tiling::Square);
        }
    }
    assert!(parsed("R1,C0,S,B,NW121202121").definition().is_isotropic());
    assert!(!parsed("R1,C0,S,B,NW121101121").definition().is_isotropic());
}

#[test]
fn range_one_agrees_with_the_family_of_life() {
    let soup = Pattern::random(Rect::centred(12, 12), 0.4, &mut rng(3));
    for (spelling, same) in [
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,S1,B0,2,NN", "B02/S1V"),
        ("R1,C0,M1,S6..9,B0..3,NM", "B0123/S5678"),
        ("R1,C0,M1,S3..8,B0..3,NM", "B0123/S234567"),
        ("R1,C0,S4,6,B6,NW222202222", "B3/S23"),
        ("R1,C0,S2-3,B3,N@ff", "B3/S23"),
    ] {
        let run = |rule| oracle::advance(&world("", rule, "P16,14").with_pattern(&soup), 3).pattern;
        assert_eq!(run(spelling), run(same), "{spelling}");
    }
}

#[test]
fn short_sides_are_raised_and_twisted_grids_refused() {
    for (rule, grid, raised) in [
        (BUGS, "T7,30", "T10,30"),
        (BUGS, "P30,0", "P30,10"),
        (BUGS, "t0,0", "T10,10"),
        ("R2,C0,S,B1,NL", "T3,9", "T8,9"),
        ("Life", "T0,0", ""),
    ] {
        let (_, topology) = parse_rule_and_grid(&format!("{rule}:{grid}")).unwrap();
        assert_eq!(topology.unwrap().to_string(), raised);
    }
    for grid in ["K4*,30", "T30+1,30", "C30,30", "S30"] {
        let message = parse_rule_and_grid(&format!("{BUGS}:{grid}")).unwrap_err().to_string();
        assert!(message.contains("flat or a plain round world"), "{message}");
    }
    let message = parsed(BUGS).definition().check_grid("T9,30".parse().unwrap()).unwrap_err();
    assert!(message.to_string().contains("at least 10 × 10"));
}

#[test]
fn the_top_left_triangle_of_any_grid_points_down() {
    for grid in ["T8,8", "T10,8", "P9,11", "P10,10"] {
        let world = world("", "R1,C0,S,B1,NL", "T10,8").with_topology(grid.parse().unwrap());
        let phase = world.rule.phase_at(world.topology.area().corner(), 0);
        assert!(world.rule.definition().neighbours(phase).contains(&Point::new(2, -1)), "{grid}");
    }
}

#[test]
fn a_rule_and_a_fate_are_put_into_words() {
    assert_eq!(
        parsed(BUGS).definition().describe().to_string(),
        "Born with 34 to 45, survives with 34 to 58. 121 cells in a square count, the middle one too."
    );
    assert_eq!(
        parsed("R2,C3,S,B3-4,7,NN").definition().describe().to_string(),
        "Born with 3, 4 or 7, and never survives. 12 cells in a diamond count. Dying cells fade for 1 generation."
    );
    for (state, living, reason) in [
        (1, 40, "41 of 121 alive: survives"),
        (1, 5, "6 of 121 alive: lonely, dies"),
        (1, 99, "100 of 121 alive: overcrowded, dies"),
        (0, 40, "40 of 121 alive: a cell is born"),
        (0, 50, "50 of 121 alive: stays empty"),
    ] {
        assert_eq!(fate(BUGS, state, &vec![1; living]).1, reason);
    }
    let (_, reason) = fate("R1,C0,S1,B1,NWa11101111", 0, &[1, 1]);
    assert_eq!(reason, "The weights add up to −1: stays empty");
}
