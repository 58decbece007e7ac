//! An animal as Chan's web page has it: `R=13;k=bump4;d=gaus(0.15,0.017)*0.1;cells=(zip)Å.ÄÀ/…`.
//!
//! In its list of animals that is the last of four strings, after the code and two names.

use super::{Names, add_value, number, rings_in, slowness_of, state_of};
use crate::board::tokens::{Token, tokens};
use crate::prelude::*;
use crate::read::sniff::parts::add_part;
use crate::read::text::{opening, stray, unexpected};
use lifeforms_core::Message;
use std::ops::Range;

const CELLS: &str = ";cells=";
/// In the order in which a rule numbers them from 1.
const CORES: [&str; 4] = ["quad4", "bump4", "stpz1/4", "life"];
const GROWTHS: [&str; 3] = ["quad4", "gaus", "stpz"];

pub fn start_of_rule(line: &str) -> Option<usize> {
    let (before, _) = line.split_once(CELLS)?;
    before[..before.rfind(";k=")?].rfind("R=")
}

pub fn ranges(text: &str) -> Result<Vec<Range<usize>>, Cause> {
    let mut ranges = Vec::new();
    for line in Lines::new(text).filter(|line| start_of_rule(line.text).is_some()) {
        add_part(&mut ranges, line.offset..line.offset + line.text.len())?;
    }
    Ok(ranges)
}

pub fn names(animal: &str) -> Names {
    let before = tokens(&animal[..start_of_rule(animal).unwrap_or(0)]).map(|(_, token)| token);
    let mut strings =
        before.filter(|token| matches!(token, Token::Quoted(_))).filter_map(Token::value);
    let [code, name, chinese] = [(); 3].map(|()| strings.next().unwrap_or_default().into());
    Names { code, name, chinese }
}

pub fn read(animal: &str, shown: &Message, draft: &mut Draft) -> Result<Pattern, Cause> {
    let from_rule = &animal[start_of_rule(animal).unwrap_or(0)..];
    let (rule, cells) = from_rule.split_once(CELLS).unwrap_or((from_rule, ""));
    draft.set_rule(&spelling(rule, shown)?)?;
    let cells = cells.split(['"', '\'']).next().unwrap_or_default();
    let zipped = cells.strip_prefix("(zip)");
    let mut canvas = draft.canvas();
    for row in zipped.unwrap_or(cells).split('/') {
        if zipped.is_some() {
            add_zipped_row(&mut canvas, row)?;
        } else if !row.is_empty() {
            row.split(',').try_fold(0, |x, value| add_value(&mut canvas, x, value))?;
        }
        canvas.move_down(1)?;
    }
    canvas.finish()
}

/// Our spelling of such as `R=18;k=quad4(1,2/3);d=gaus(0.26,0.036)*0.1`.
fn spelling(rule: &str, shown: &Message) -> Result<String, Cause> {
    let parts = || {
        let (radius, rest) = rule.strip_prefix("R=")?.split_once(";k=")?;
        let (kernel, rest) = rest.split_once(";d=")?;
        let (curve, step) = rest.split_once(")*")?;
        let (growth, numbers) = curve.split_once('(')?;
        Some((radius, kernel, growth, numbers.split_once(',')?, step))
    };
    let example = || message!("a rule like R=13;k=bump4;d=gaus(0.15,0.017)*0.1");
    let (radius, kernel, growth, (centre, width), step) =
        parts().ok_or_else(|| unexpected(rule, example()))?;
    let unsupported = |what| {
        Cause::from(message!("{0} uses {1}, which is not supported", shown, opening(what, 40)))
    };
    let (core, rings) = kernel.split_once('(').unwrap_or((kernel, ")"));
    // A second list would give each ring a shape of its own.
    let rings = rings
        .strip_suffix(')')
        .filter(|rings| !rings.contains(')'))
        .ok_or_else(|| unsupported(kernel))?;
    let rings = rings_in(if rings.is_empty() { "1" } else { rings })?;
    let core =
        1 + CORES.iter().position(|&known| known == core).ok_or_else(|| unsupported(core))?;
    let growth =
        1 + GROWTHS.iter().position(|&known| known == growth).ok_or_else(|| unsupported(growth))?;
    if step.ends_with('+') {
        return Err(
            message!("{0} has values with no upper limit, which is not supported", shown).into()
        );
    }
    let (radius, centre, width) = (number(radius)?, number(centre)?, number(width)?);
    let slowness = slowness_of(number(step)?);
    Ok(format!("Lenia,R{radius},T{slowness},M{centre},S{width},B{rings},K{core},G{growth}"))
}

/// A letter for each cell. A count and a dot may come first, for so many empty cells.
fn add_zipped_row(canvas: &mut Canvas, row: &str) -> Result<(), Cause> {
    let (mut x, letters) = match row.split_once('.') {
        None => (0, row),
        Some(("", letters)) => (1, letters),
        Some((count, letters)) => {
            let add_digit = |count: u64, digit: Result<u8, Cause>| {
                Ok::<_, Cause>(count.saturating_mul(100).saturating_add(digit?.into()))
            };
            (hundredths(count).try_fold(0, add_digit)?, letters)
        }
    };
    for value in hundredths(letters) {
        x = canvas.add_run(x, 1, state_of(f64::from(value?) / 100.0))?;
    }
    Ok(())
}

fn hundredths(letters: &str) -> impl Iterator<Item = Result<u8, Cause>> {
    letters.char_indices().map(|(at, letter)| match letter {
        '0' => Ok(0),
        '1' => Ok(100),
        'À'..='Ģ' => Ok((u32::from(letter) - u32::from('À') + 1) as u8),
        _ => Err(stray(&letters[at..], message!("the cells of an animal"))),
    })
}
