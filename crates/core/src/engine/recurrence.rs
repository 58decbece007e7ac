//! Brent's method for noticing that a whole world repeats.

/// Watches the cells of a rule that is the same in every generation.
pub struct Recurrence<Cells> {
    /// How many generations it has been shown.
    age: u64,
    /// An earlier generation, and its cells.
    checkpoint: Option<(u64, Cells)>,
}

impl<Cells: Clone + PartialEq> Recurrence<Cells> {
    pub fn new() -> Self {
        Self { age: 0, checkpoint: None }
    }

    /// Takes each generation in turn, and gives the last up to `target` that is known to be alike.
    pub fn skip(&mut self, cells: &Cells, generation: u64, target: u64) -> u64 {
        if let Some((then, earlier)) = &mut self.checkpoint
            && earlier == cells
        {
            *then = target - (target - generation) % (generation - *then);
            return *then;
        }
        self.age += 1;
        if self.age.is_power_of_two() {
            self.checkpoint = Some((generation, cells.clone()));
        }
        generation
    }
}
