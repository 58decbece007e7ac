use super::*;
use crate::testing::{check_refusals, fate, parsed, world};
use crate::{Builder, Point, Rect};

#[test]
fn every_spelling_prints_in_one_form() {
    for (text, printed) in [
        ("lenia", "Lenia,R13,T10,M0.15,S0.015"),
        ("lenia, s=.015, m=0.150, t=10.0, r=13, b=1, k1, g1", "Lenia,R13,T10,M0.15,S0.015"),
        (
            "Lenia,R18,T2.5,B0.5,8/12,-0,0.37,M0.2,S0.03",
            "Lenia,R18,T2.5,M0.2,S0.03,B1/2,2/3,0,0.37",
        ),
        ("Lenia,G3,K4,R2,T1,M0.35,S0.07", "Lenia,R2,T1,M0.35,S0.07,K4,G3"),
    ] {
        assert_eq!(parsed(text).to_string(), printed);
        assert_eq!(parsed(text), parsed(printed));
    }
    assert_eq!(Parameters::default().rule(), Ok(parsed("Lenia")));
}

#[test]
fn a_faulty_spelling_is_named_with_its_cause() {
    check_refusals::<Rule>(&[
        ("Lenia,R13,T10,M0.15", "has no S"),
        ("Lenia,R13,R13", "R twice"),
        ("Lenia,R13,5", "\"5\" where R, T"),
        ("Lenia,R13,Tnan", "\"Tnan\" where R, T"),
        ("Lenia,R13,B1/0", "\"B1/0\" where R, T"),
        ("Lenia,é", "\"é\" where R, T"),
        ("Lenia,R1.5,T10,M0.15,S0.015", "whole number"),
        ("Lenia,R129,T10,M0.15,S0.015", "R from 2 to 128"),
        ("Lenia,R-1e30,T10,M0.15,S0.015", "R from 2 to 128"),
        ("Lenia,R13,T320,M0.15,S0.015", "too slow for cells of 256 states"),
        ("Lenia,R13,T0,M0.15,S0.015", "T from 1 to 255"),
        ("Lenia,R13,T10,M1.5,S0.015", "M from 0 to 1"),
        ("Lenia,R13,T10,M0.15,S0", "S from 0.0001 to 1"),
        ("Lenia,R13,T10,M0.15,S0.015,B1,2", "from 0 to 1"),
        ("Lenia,R13,T10,M0.15,S0.015,B1,1,1,1,1,1,1,1,1,1", "1 to 8 rings"),
        ("Lenia,R13,T10,M0.15,S0.015,B0", "no neighbour any weight"),
        ("Lenia,R13,T10,M0.15,S0.015,K5", "K from 1 to 4"),
        ("Lenia,R13,T10,M0.15,S0.015,G0", "G from 1 to 3"),
        ("Lenia,R13,T10,M0.01,S0.015", "empty space would grow"),
    ]);
}

#[test]
fn a_tie_goes_to_the_even_state() {
    for state in 0..=u8::MAX {
        for halves in -510..=510 {
            let exact = f64::from(state) + f64::from(halves) / 2.0;
            assert_eq!(changed(state, halves), exact.round_ties_even() as u8);
        }
    }
    assert_eq!([100, 101].map(|state| fate("Lenia", state, &[]).0), [74, 76]);
}

#[test]
fn the_widest_kernel_cannot_overflow() {
    let disc = std::f64::consts::PI * f64::from(RADII.end() + 1).powi(2);
    assert!(disc * 255.0 * f64::from(MAX_WEIGHT) < f64::from(i32::MAX));
}

#[test]
fn a_staircase_kernel_and_a_step_of_growth_make_life() {
    let life = parsed("Lenia,R2,T1,M0.35,S0.07,K4,G3");
    let lenia = life.lenia().unwrap();
    let weights = Rect::new(0, 0, 3, 2).points().map(|offset| lenia.weight(offset));
    assert_eq!(weights.collect::<Vec<_>>(), [64, 127, 0, 127, 127, 0]);
    for (count, is_alive) in (0..=8).flat_map(|count| [(count, false), (count, true)]) {
        let next = fate(&life.to_string(), 255 * u8::from(is_alive), &vec![255; count]).0;
        assert_eq!(next, 255 * u8::from(count == 3 || (is_alive && count == 2)));
    }
}

#[test]
fn explain_says_where_the_mean_lies() {
    let count = parsed("Lenia").definition().neighbours(Default::default()).len();
    let reason = |state, around| fate("Lenia", state, &vec![around; count]).1;
    assert_eq!(
        reason(0, 38),
        "The neighbours average 0.149, which is near 0.15: the cell grows from 0.000 to 0.098"
    );
    assert!(reason(255, 200).ends_with("too far above 0.15: the cell fades from 1.000 to 0.902"));
    assert!(reason(0, 1).ends_with("too far below 0.15: the cell stays empty"));
}

#[test]
fn mass_is_the_sum_of_the_values() {
    let mut ramp = Builder::default();
    (0..=u8::MAX).for_each(|state| ramp.add_cell(Point::new(state.into(), 0), state));
    assert_eq!(world("", "Lenia", "").with_pattern(&ramp.finish()).mass(), Some(128.0));
    assert_eq!(world("OO", "Life", "").mass(), None);
}
