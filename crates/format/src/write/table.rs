//! Writes a bounded world whole, as rows of `0,1` that a spreadsheet or `diff` can take.

use super::rows::for_each_row;
use lifeforms_core::World;
use std::io::{self, Write};

pub fn write(world: &World, output: &mut dyn Write) -> io::Result<()> {
    let area = world.topology().area();
    // So few rows of two numbers could be taken for a list of cells.
    if area.width == 2 && area.height <= 4 {
        writeln!(output, "{}x{}", area.width, area.height)?;
    }
    let mut dead_row = b"0,".repeat(area.width as usize);
    dead_row.pop();
    dead_row.push(b'\n');
    let mut next_y = area.y;
    for_each_row(world.pattern(), &mut |row| {
        for _ in next_y..row.y {
            output.write_all(&dead_row)?;
        }
        next_y = row.y + 1;
        let mut line = dead_row.clone();
        let mut digits = line.iter_mut().step_by(2);
        row.for_each_run(area.x, |length, state| {
            for digit in digits.by_ref().take(length as usize) {
                *digit += state;
            }
            Ok(())
        })?;
        output.write_all(&line)
    })?;
    for _ in next_y..area.bottom() {
        output.write_all(&dead_row)?;
    }
    Ok(())
}
