//! The files of Mirek's Cellebration, in which every line starts with a tag such as `#RULE`.

mod binary;
mod fields;
mod games;
mod placing;
mod rules_table;
mod runs;
mod settings;
mod tree;
mod weighted;

use crate::prelude::*;
use crate::read::text::{after, after_word};
use runs::Run;
use settings::Settings;

pub fn is_header(line: &str) -> bool {
    // The second is from before the program had its name.
    after_word(line, "#MCell").or_else(|| after_word(line, "#MCLife")).is_some()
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
    let centring = settings.set_rule(highest_state, draft)?;
    if settings.has_diversity() {
        draft.warn(message!(
            "its #DIV lines were skipped, with which MCell changes cells as it runs"
        ));
    }
    let cells = paint(lines, draft)?;
    settings.place(&cells, centring, draft)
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
/// Nor is it among Margolus blocks, where every higher state is a wall.
fn checked_state(state: u8, draft: &mut Draft) -> u8 {
    if draft.rule.has_block_walls() {
        return state.min(2);
    }
    let kept = draft.checked_state(state.into());
    if kept.is_err() && draft.rule.states() > 2 {
        draft.warn(message!("cells in states that the rule lacks were read as state 1"));
    }
    kept.unwrap_or(1)
}

#[cfg(test)]
mod tests;
