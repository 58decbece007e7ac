//! A check's result in sentences, for the window and the command line alike.

use super::in_place::Scan;
use super::{Check, Diagnosis, Mistake};
use lifeforms_core::{Message, Point, Topology, game_name, grouped, message};

impl Check {
    /// Such as "Generation 4 is wrong: 2 missing, 1 extra."
    pub fn verdict(&self) -> Message {
        let generation = grouped(self.right.generation());
        let [missing, extra] = [&self.missing, &self.extra].map(|it| grouped(it.population()));
        let faults = message!("{0} missing, {1} extra", missing, extra);
        match (self.matches(), self.earlier_boards) {
            (true, 0) => message!("Generation {0} is right.", generation),
            (true, _) => message!("Every board is right, up to generation {0}.", generation),
            (false, 0) => message!("Generation {0} is wrong: {1}.", generation, faults),
            (false, _) => {
                message!("Generation {0} is the first that is wrong: {1}.", generation, faults)
            }
        }
    }

    /// What probably went wrong, unless nothing did.
    pub fn advice(&self) -> Option<Message> {
        Some(match self.diagnosis.clone() {
            Diagnosis::Right => return None,
            Diagnosis::Mistake(mistake) => describe(mistake, self.right.topology()),
            Diagnosis::StopsShort(shortfall) => message!(
                "The boards are right as far as they go, but the last is generation {0}. The start is generation 0.",
                grouped(self.right.generation() - shortfall)
            ),
            Diagnosis::Moved(offset) => message!(
                "The shape is right, but it is off by {0} in x and {1} in y. Check where the rows and columns are counted from.",
                offset.x.to_string(),
                offset.y.to_string()
            ),
            Diagnosis::Transposed => {
                message!("The shape is right, but with its rows and columns swapped.")
            }
            Diagnosis::Unknown { tried_all: true } => {
                message!("None of the usual mistakes gives exactly this answer.")
            }
            Diagnosis::Unknown { tried_all: false } => message!(
                "No usual mistake was found, but some would take too long to try. Check an earlier generation."
            ),
        })
    }

    /// What the check could not tell.
    pub fn caveat(&self) -> Option<Message> {
        self.is_by_shape.then(|| {
            message!("The answer does not say where in the world it lies, so only its shape was compared.")
        })
    }

    /// Whether a cell is right, and what the rule did there in the step before.
    pub fn explain(&self, cell: Point) -> Message {
        let state = match (self.missing.state(cell), self.extra.state(cell)) {
            (0, 0) => message!("Right"),
            (_, 0) => message!("Missing"),
            (0, _) => message!("Extra"),
            _ => message!("In the wrong state"),
        };
        match &self.before {
            _ if !self.right.topology().area().contains(cell) => {
                message!("{0}. This cell is outside the world.", state)
            }
            Some(before) => message!(
                "{0}. In generation {1} it had {2}.",
                state,
                grouped(before.generation()),
                before.explain(cell).fate
            ),
            None => message!("{0}. This is the start, before any rule has acted.", state),
        }
    }
}

fn describe(mistake: Mistake, right: Topology) -> Message {
    let (width, height) = match mistake {
        Mistake::Edges(used) => used.size(),
        _ => right.size(),
    };
    let is_resized = (width, height) != right.size();
    match mistake {
        Mistake::Edges(used) if used.is_infinite() => {
            message!("A world with no edges gives exactly this answer, but this world has edges.")
        }
        Mistake::Edges(used) if is_resized && used.wraps() => message!(
            "A world of {0} × {1} cells whose edges wrap gives exactly this answer, but that is not the size of this world.",
            width,
            height
        ),
        Mistake::Edges(_) if is_resized => message!(
            "A flat world of {0} × {1} cells gives exactly this answer, but that is not the size of this world.",
            width,
            height
        ),
        Mistake::Edges(used) if used.wraps() => message!(
            "Wrapping the edges round gives exactly this answer. An index of -1 may be reaching the far side."
        ),
        Mistake::Edges(_) => message!(
            "Flat edges give exactly this answer. In this world, a cell at one edge has neighbours at the other."
        ),
        Mistake::InPlace(scan) => message!(
            "Updating the cells in place, {0}, gives exactly this answer. Count the neighbours in a copy of the old world.",
            match scan {
                Scan::Rows => message!("row by row"),
                Scan::Columns => message!("column by column"),
            }
        ),
        Mistake::Rule(rule) => message!(
            "The game “{0}” gives exactly this answer. {1}",
            game_name(&rule),
            rule.definition().describe()
        ),
        Mistake::OneTooMany => message!(
            "One generation too many gives exactly this answer. The start is generation 0."
        ),
        Mistake::OneTooFew => {
            message!("One generation too few gives exactly this answer. The start is generation 0.")
        }
    }
}
