//! Tells a picture from prose that happens to have lines like `***` or `100`.
//!
//! The more prose there is, and the odder the marks, the more the rows must look like a grid.

use super::figures::Drawing;
use super::shape::Shape;
use super::style::{Palette, Style};
use super::trim::Trim;
use crate::board::marks::{is_usually_alive, is_usually_dead};
use crate::board::split::Spacing;
use crate::board::states::{HEAD, TAIL, WIRE};
use crate::read::text::is_digit;

/// Whether one figure shows that the text is a picture.
pub fn is_convincing(
    drawing: &Drawing,
    style: Style,
    prose_lines: usize,
    expects_circuit: bool,
) -> bool {
    let shape = drawing.block.shape;
    let size = (shape.width.most as i64, shape.rows as i64);
    let is_announced = drawing.is_announced || drawing.heading.sizes().any(|stated| stated == size);
    let is_alone = prose_lines == 0 && style.trim == Trim::Nothing;
    match style.palette {
        Palette::TwoMarks => {}
        Palette::Circuit => return is_circuit(shape, style, expects_circuit),
        Palette::Digits => return has_numbered_states(shape, style, is_alone),
    }
    // Numbers in a column or in pairs are far more often something else.
    let is_few_digits = style.uses(is_digit)
        && !is_alone
        && !is_announced
        && (shape.width.most < 3
            || shape.width.most < 5 && shape.rows < 3 && drawing.damage.is_some());
    if is_few_digits && style.spacing == Spacing::Packed
        || style.trim == Trim::Label && shape.width.most < 3
    {
        return false;
    }
    if !style.is_customary() {
        let least =
            if is_usually_alive(style.live) && is_usually_alive(style.dead) { 2 } else { 3 };
        return shape.is_mixed && is_grid(shape, least);
    }
    let setting = match prose_lines {
        _ if is_alone || is_announced => Setting::Clear,
        0..=2 => Setting::Titled,
        _ => Setting::Prose,
    };
    if style.has_dead_mark() {
        two_marks_convince(shape, style, setting)
    } else {
        one_mark_convinces(shape, style, setting)
    }
}

/// With only heads or only tails, there must be empty cells too, or it is a picture of two marks.
fn is_circuit(shape: Shape, style: Style, is_expected: bool) -> bool {
    // Splitting at spaces forgets where the blanks were.
    if !shape.has_state(WIRE) || style.spacing == Spacing::Spaced && !style.has_dead_mark() {
        return false;
    }
    let has_blank_cells = !style.has_dead_mark() && shape.relies_on_blanks() && shape.pitch == 1;
    match (shape.has_state(HEAD), shape.has_state(TAIL)) {
        // A word such as "tooth" is no circuit.
        (true, true) => {
            shape.live_cells >= 4
                && (shape.rows >= 2
                    || !style.live.is_alphabetic()
                    || is_expected
                    || shape.live_cells >= 6)
        }
        (false, false) => is_expected && has_blank_cells && style.live == '.',
        _ if is_expected => has_blank_cells || shape.is_mixed,
        _ => has_blank_cells && shape.has_gaps && shape.rows >= 2 && shape.live_cells >= 5,
    }
}

fn has_numbered_states(shape: Shape, style: Style, is_alone: bool) -> bool {
    let is_spaced_row = is_alone && shape.width.most >= 5 && style.spacing != Spacing::Packed;
    let is_grid = if style.has_dead_mark() {
        shape.is_mixed && shape.is_rectangle()
    } else {
        // Among blanks, only WireWorld's digits are unlike a table of numbers.
        shape.has_gaps
            && shape.pitch == 1
            && shape.states < 1 << 4
            && style.spacing != Spacing::Spaced
    };
    is_grid && shape.states >= 1 << 2 && shape.width.most >= 3 && (shape.rows >= 2 || is_spaced_row)
}

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// The text has nothing else, or says that a figure comes.
    Clear,
    Titled,
    Prose,
}

fn is_grid(shape: Shape, least_side: usize) -> bool {
    shape.is_rectangle() && shape.rows.min(shape.width.most) >= least_side
}

fn two_marks_convince(shape: Shape, style: Style, setting: Setting) -> bool {
    let is_usual =
        is_usually_dead(style.dead) && (is_usually_alive(style.live) || style.live == '0');
    let is_packed = style.spacing == Spacing::Packed;
    // Otherwise the dead mark may be a ruled line beside a picture that is drawn with blanks.
    let is_aligned = shape.indentation.is_even() && (shape.is_rectangle() || style.dead == '.');
    if shape.live_cells == 0 || !shape.is_mixed && !is_aligned {
        return false;
    }
    match setting {
        Setting::Clear => is_usual || shape.is_mixed && shape.rows >= 2,
        _ if !is_usual => shape.is_mixed && is_grid(shape, 3),
        _ if shape.rows == 1 => {
            let is_number = is_packed && style.uses(is_digit);
            setting == Setting::Titled && shape.is_mixed && shape.width.most >= 3 && !is_number
        }
        _ => shape.width.most >= 2 && (is_packed || shape.is_mixed || shape.is_rectangle()),
    }
}

fn one_mark_convinces(shape: Shape, style: Style, setting: Setting) -> bool {
    let mark = style.live;
    let is_table = matches!(style.spacing, Spacing::Delimited(_));
    let is_large = shape.rows >= 2 && shape.width.most >= 2;
    // Splitting at spaces forgets where the blanks were.
    if style.spacing == Spacing::Spaced && !(is_large && shape.is_rectangle()) {
        return false;
    }
    if is_usually_dead(mark) && mark != '0' {
        return is_grid(shape, if setting == Setting::Clear { 2 } else { 3 });
    }
    if !is_usually_alive(mark) && mark != '0' {
        return is_table && is_grid(shape, 3);
    }
    match setting {
        Setting::Clear => is_large || !"#+@".contains(mark),
        _ if is_table && is_grid(shape, 3) => true,
        _ if shape.live_cells < 3 => false,
        Setting::Titled => is_large || "Oo".contains(mark),
        Setting::Prose => is_large,
    }
}
