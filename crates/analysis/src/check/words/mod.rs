//! A check's result in sentences, for the window and the command line alike.

mod edges;
mod mistakes;
mod unexplained;

use super::program::Mistake;
use super::{Check, Diagnosis};
use lifeforms_core::{Message, Point, World, game_name, grouped, message, sentences, with_commas};

/// How many other explanations are named.
const MAX_RIVALS: usize = 2;

/// What is said of one mistake.
struct Lesson {
    /// A few words, the same for every student who makes it.
    title: Message,
    /// What the program does, and what to do about it.
    advice: Message,
}

impl Check {
    /// A few words by which to group a class, such as "Updates in place".
    pub fn title(&self) -> Message {
        match &self.diagnosis {
            Diagnosis::Right => message!("Right"),
            Diagnosis::StopsEarly => message!("Stops early"),
            Diagnosis::Mistakes { likeliest, .. } => self.title_of(likeliest),
            Diagnosis::Moved(_) => message!("Right shape, wrong place"),
            Diagnosis::Unknown { .. } => message!("No known mistake"),
        }
    }

    fn title_of(&self, mistakes: &[Mistake]) -> Message {
        let titles = mistakes.iter().map(|mistake| mistakes::lesson(mistake, &self.start).title);
        let titles = titles.reduce(|earlier, title| message!("{0} + {1}", earlier, title));
        titles.unwrap_or_else(|| message!("Right"))
    }

    /// Such as "Generation 4 is wrong: 2 missing, 1 extra."
    pub fn verdict(&self) -> Message {
        let generation = grouped(self.right.generation());
        let [missing, extra] = [&self.missing, &self.extra].map(|it| grouped(it.population()));
        let faults = message!("{0} missing, {1} extra", missing, extra);
        match (&self.diagnosis, self.earlier_boards) {
            (Diagnosis::Right, 0) => message!("Generation {0} is right.", generation),
            (Diagnosis::Right, _) => {
                message!("Every board is right, up to generation {0}.", generation)
            }
            (Diagnosis::StopsEarly, _) => {
                message!(
                    "Right as far as it goes, but it stops early, at generation {0}.",
                    generation
                )
            }
            (_, 0) => message!("Generation {0} is wrong: {1}.", generation, faults),
            _ => message!("Generation {0} is the first that is wrong: {1}.", generation, faults),
        }
    }

    /// What probably went wrong and what to do about it, unless nothing did.
    pub fn advice(&self) -> Option<Message> {
        match &self.diagnosis {
            Diagnosis::Right => None,
            Diagnosis::StopsEarly => Some(message!(
                "It needs {n} more step. Printing the start is not a step, so check where your loop ends."
                    | "It needs {n} more steps. Check where your loop ends, and that all of the output is here."
                        % self.shortfall
            )),
            Diagnosis::Mistakes { likeliest, .. } => {
                let count = (likeliest.len() > 1).then(|| {
                    message!(
                        "{n} mistake gives exactly this answer."
                            | "{n} mistakes together give exactly this answer." % likeliest.len()
                    )
                });
                let lessons = likeliest.iter().map(|it| mistakes::lesson(it, &self.start).advice);
                sentences(count.into_iter().chain(lessons))
            }
            Diagnosis::Moved(offset) => Some(message!(
                "The shape is right, but it is off by {0} in x and {1} in y. Check where the rows and columns are counted from.",
                offset.x.to_string(),
                offset.y.to_string()
            )),
            Diagnosis::Unknown { nearest, is_cut_short } => {
                self.clues(nearest.as_ref(), *is_cut_short)
            }
        }
    }

    /// The other explanations that this board cannot tell from the likeliest, if there are any.
    pub fn doubt(&self) -> Option<Message> {
        let Diagnosis::Mistakes { rivals, .. } = &self.diagnosis else { return None };
        if rivals.is_empty() {
            return None;
        }
        let mut titles = vec![self.title()];
        for title in rivals.iter().map(|rival| self.title_of(rival)) {
            if !titles.contains(&title) {
                titles.push(title);
            }
        }
        let quoted = titles[1..].iter().take(MAX_RIVALS).map(|title| message!("“{0}”", title));
        let others = either(quoted).unwrap_or_else(|| message!("another mistake of the same kind"));
        Some(match self.has_best_board {
            true => message!(
                "This output cannot tell that from {0}. Mend one thing, and check again.",
                others
            ),
            false => message!(
                "This board is too small or too empty to tell that from {0}. Run your program on the test board to be sure.",
                others
            ),
        })
    }

    /// All that the check could not tell or had to suppose, the [`doubt`](Self::doubt) included.
    pub fn caveat(&self) -> Option<Message> {
        let by_shape = self.is_by_shape.then(|| {
            message!("The answer does not say where in the world it lies, so only its shape was compared.")
        });
        let from_one = (self.counts_from_one && !self.inferred.start)
            .then(|| message!("The labels were taken to call the start generation 1."));
        let is_wrong = !matches!(self.diagnosis, Diagnosis::Right | Diagnosis::StopsEarly);
        let short = (is_wrong && self.shortfall > 0).then(|| {
            message!("It also stops early, at generation {0}.", grouped(self.last_generation))
        });
        let swapped = self.has_marks_swapped.then(|| {
            message!("The mark that usually stands for a dead cell was taken to be the living one.")
        });
        sentences([by_shape, swapped, from_one, short, self.doubt()].into_iter().flatten())
    }

    /// What was inferred, if anything was, and what else would have done as well.
    pub fn setup(&self) -> Option<Message> {
        if self.inferred == Default::default() {
            return None;
        }
        let (game, topology) = (game_name(self.start.rule()), self.start.topology());
        let (width, height) = topology.size();
        let taken = match topology.wraps() {
            _ if topology.is_infinite() => message!(
                "Taken as {0} in a world with no edges. If it has some, give its size.",
                game
            ),
            true => {
                message!("Taken as {0} in a round world of {1} × {2} cells.", game, width, height)
            }
            false => {
                message!("Taken as {0} in a flat world of {1} × {2} cells.", game, width, height)
            }
        };
        let in_same_world = |other: &&World| other.topology() == topology;
        let games = self
            .also_right
            .iter()
            .filter(in_same_world)
            .filter(|it| it.rule() != self.start.rule());
        let games = either(games.map(|other| game_name(other.rule())));
        let is_round_too =
            |other: &World| other.rule() == self.start.rule() && other.topology().wraps();
        let edges = (self.also_right.iter().any(is_round_too) && !topology.wraps()).then(|| {
            message!("A round world gives the same boards, so they do not test the edges.")
        });
        let games = games.map(|games| message!("{0} would give them too.", games));
        sentences([Some(taken), edges, games].into_iter().flatten())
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
            // These games tell a cell's fate in a sentence, and not as a count.
            Some(before) if before.rule().adds_rows() || before.rule().ants().is_some() => {
                let generation = grouped(before.generation());
                message!(
                    "{0}. In generation {1}: {2}.",
                    state,
                    generation,
                    before.explain(cell).fate
                )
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

/// Such as "2, 3 or 5".
fn either(items: impl Iterator<Item = Message>) -> Option<Message> {
    listed(items, |others, last| message!("{0} or {1}", others, last))
}

/// Such as "top, left and right".
fn all_of(items: impl Iterator<Item = Message>) -> Option<Message> {
    listed(items, |others, last| message!("{0} and {1}", others, last))
}

fn listed(
    items: impl Iterator<Item = Message>,
    join: fn(Message, Message) -> Message,
) -> Option<Message> {
    let mut items: Vec<_> = items.collect();
    let last = items.pop()?;
    let others = with_commas(items);
    Some(match others {
        Some(others) => join(others, last),
        None => last,
    })
}
