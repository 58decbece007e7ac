//! The files of Mirek's Cellebration, in which every line starts with a tag such as `#RULE`.

mod rules_table;
mod runs;
mod settings;

use crate::prelude::*;
use crate::read::text::{after, after_word};
use lifeforms_core::Topology;
use runs::Run;
use settings::Settings;

pub fn is_header(line: &str) -> bool {
    after_word(line, "#MCell").is_some()
}

/// Reads the pattern whose `#MCell` line begins at `start`.
pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<Pattern, Fault> {
    let mut below_header = Lines::starting_at(text, start);
    below_header.next();
    draft.mark_used(start..below_header.offset())?;
    draft.warn_of_more(&below_header, is_header);
    let lines = below_header.take_while(|line| !is_header(line.text));
    let lines = lines.map(Line::without_final_fence);

    let mut settings = Settings::default();
    for line in lines.clone() {
        if after_word(line.text, "#D").is_some() {
            draft.notes.add(line)?;
        } else if cells_in(line.text).is_some()
            || settings.take(line).map_err(|cause| cause.at(line.offset))?
        {
            draft.mark_used(line.range())?;
        }
    }
    let mut highest_state = 0;
    runs::for_each(lines.clone(), |run| {
        if let Run::Cells { state, .. } = run {
            highest_state = highest_state.max(state);
        }
        Ok(())
    })?;
    settings.apply(highest_state, draft)?;

    let cells = paint(lines, draft)?;
    Ok(centred(&cells, draft.topology))
}

/// What follows the tag in a line of cells.
fn cells_in(line: &str) -> Option<&str> {
    after(line, "#L").filter(|_| after(line, "#Life").is_none())
}

fn paint<'a>(lines: impl Iterator<Item = Line<'a>>, draft: &mut Draft) -> Result<Pattern, Fault> {
    let mut canvas = draft.canvas();
    let mut x = 0;
    runs::for_each(lines, |run| {
        match run {
            Run::Cells { count, state } => {
                x = canvas.add_run(x, count, checked_state(state, draft))?
            }
            Run::Rows(count) => {
                canvas.move_down(count)?;
                x = 0;
            }
        }
        Ok(())
    })?;
    Ok(canvas.finish()?)
}

/// MCell colours the cells of a two-state game by their age, so there a higher state is no fault.
fn checked_state(state: u8, draft: &mut Draft) -> u8 {
    let kept = draft.checked_state(state.into());
    if kept.is_err() && draft.rule.states() > 2 {
        draft.warn(message!("cells in states that the rule lacks were read as state 1"));
    }
    kept.unwrap_or(1)
}

/// Puts the cells where Golly does: in the middle of a board, rounding right and down.
fn centred(cells: &Pattern, grid: Topology) -> Pattern {
    let Some(bounds) = cells.bounds() else { return Pattern::default() };
    let along = |side: u32, start: i64, length: i64| {
        let side = i64::from(side);
        // Golly leaves a margin out of the sum, which can push cells off the board.
        let shift = ((side + 1 - length) / 2).min(side - start - length).max(-start);
        if side == 0 { 0 } else { shift - side / 2 }
    };
    let (width, height) = grid.size();
    let x = along(width, bounds.x, bounds.width);
    cells.translated(Point::new(x, along(height, bounds.y, bounds.height)))
}

#[cfg(test)]
mod tests;
