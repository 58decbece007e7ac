//! Objects in words.

use super::identity::{Identity, ObjectKind, Tally};
use lifeforms_core::{Message, Point, grouped, message, with_commas};

/// The most kinds of object that a list names.
const MAX_LISTED: usize = 3;

/// "south-east"
pub fn compass(heading: Point) -> Message {
    match (heading.x, heading.y) {
        (-1, -1) => message!("north-west"),
        (0, -1) => message!("north"),
        (1, -1) => message!("north-east"),
        (-1, 0) => message!("west"),
        (1, 0) => message!("east"),
        (-1, 1) => message!("south-west"),
        (0, 1) => message!("south"),
        (1, 1) => message!("south-east"),
        _ => message!("nowhere"),
    }
}

/// An object's name, or failing that its kind.
pub fn title(name: Option<&'static str>, kind: ObjectKind) -> Message {
    match (name, kind) {
        (Some(name), _) => Message::Template(name, Vec::new()),
        (None, ObjectKind::StillLife) => message!("Still life"),
        (None, ObjectKind::Oscillator) => message!("Oscillator"),
        (None, ObjectKind::Spaceship) => message!("Spaceship"),
        (None, ObjectKind::Gun) => message!("Gun"),
        (None, ObjectKind::Rake) => message!("Rake"),
        (None, ObjectKind::Puffer) => message!("Puffer"),
    }
}

/// A count of an object and its bare plural, unless its name is too rare to have them.
fn nouns(tally: &Tally) -> Option<[Message; 2]> {
    use ObjectKind::*;
    let n = tally.count;
    Some(match (tally.name, tally.kind) {
        (None, StillLife) => {
            [message!("a still life" | "{n} still lifes" % n), message!("still lifes")]
        }
        (None, Oscillator) => {
            [message!("an oscillator" | "{n} oscillators" % n), message!("oscillators")]
        }
        (None, Spaceship) => {
            [message!("a spaceship" | "{n} spaceships" % n), message!("spaceships")]
        }
        (None, Gun) => [message!("a gun" | "{n} guns" % n), message!("guns")],
        (None, Rake) => [message!("a rake" | "{n} rakes" % n), message!("rakes")],
        (None, Puffer) => [message!("a puffer" | "{n} puffers" % n), message!("puffers")],
        (Some("Block"), _) => [message!("a block" | "{n} blocks" % n), message!("blocks")],
        (Some("Blinker"), _) => [message!("a blinker" | "{n} blinkers" % n), message!("blinkers")],
        (Some("Beehive"), _) => [message!("a beehive" | "{n} beehives" % n), message!("beehives")],
        (Some("Glider"), _) => [message!("a glider" | "{n} gliders" % n), message!("gliders")],
        (Some("Loaf"), _) => [message!("a loaf" | "{n} loaves" % n), message!("loaves")],
        (Some("Boat"), _) => [message!("a boat" | "{n} boats" % n), message!("boats")],
        (Some("Ship"), _) => [message!("a ship" | "{n} ships" % n), message!("ships")],
        (Some("Tub"), _) => [message!("a tub" | "{n} tubs" % n), message!("tubs")],
        (Some("Pond"), _) => [message!("a pond" | "{n} ponds" % n), message!("ponds")],
        (Some("Toad"), _) => [message!("a toad" | "{n} toads" % n), message!("toads")],
        (Some("Beacon"), _) => [message!("a beacon" | "{n} beacons" % n), message!("beacons")],
        (Some("Pulsar"), _) => [message!("a pulsar" | "{n} pulsars" % n), message!("pulsars")],
        (Some("Cordership"), _) => {
            [message!("a Cordership" | "{n} Corderships" % n), message!("Corderships")]
        }
        (Some("Lightweight spaceship"), _) => [
            message!("a lightweight spaceship" | "{n} lightweight spaceships" % n),
            message!("lightweight spaceships"),
        ],
        (Some("Middleweight spaceship"), _) => [
            message!("a middleweight spaceship" | "{n} middleweight spaceships" % n),
            message!("middleweight spaceships"),
        ],
        (Some("Heavyweight spaceship"), _) => [
            message!("a heavyweight spaceship" | "{n} heavyweight spaceships" % n),
            message!("heavyweight spaceships"),
        ],
        _ => return None,
    })
}

/// "a block", "4 blinkers" or "2 × Long boat".
fn counted(tally: &Tally) -> Message {
    match nouns(tally) {
        Some([counted, _]) => counted,
        None => message!("{0} × {1}", grouped(tally.count), title(tally.name, tally.kind)),
    }
}

/// Items in a sentence: "a, b and c".
pub fn enumerated(mut items: Vec<Message>) -> Message {
    let Some(last) = items.pop() else { return message!("nothing") };
    match with_commas(items) {
        Some(list) => message!("{0} and {1}", list, last),
        None => last,
    }
}

/// Objects that have no name are told apart only by their kind.
fn merged_by_title(tallies: &[Tally]) -> Vec<Tally> {
    let mut merged: Vec<Tally> = Vec::new();
    for tally in tallies {
        match merged.iter_mut().find(|it| (it.name, it.kind) == (tally.name, tally.kind)) {
            Some(same) => same.count += tally.count,
            None => merged.push(tally.clone()),
        }
    }
    merged
}

/// The commonest objects, each in the given words, and a count of the rest.
fn commonest(tallies: &[Tally], word: impl Fn(&Tally) -> Message) -> Message {
    let tallies = merged_by_title(tallies);
    let named = if tallies.len() > MAX_LISTED + 1 { MAX_LISTED } else { tallies.len() };
    let mut items: Vec<Message> = tallies[..named].iter().map(word).collect();
    let others: u64 = tallies[named..].iter().map(|tally| tally.count).sum();
    if others > 0 {
        items.push(message!("{n} other object" | "{n} other objects" % others));
    }
    enumerated(items)
}

/// "a block and 2 gliders"
pub fn listed(tallies: &[Tally]) -> Message {
    commonest(tallies, counted)
}

/// The same, with the longest period of an oscillator among them, unless all know it to be 2.
pub fn listed_with_period(tallies: &[Tally]) -> Message {
    let oscillators = tallies.iter().filter(|tally| tally.kind == ObjectKind::Oscillator);
    let notable = oscillators.filter(|tally| tally.period > 2 || tally.name.is_none());
    match notable.map(|tally| tally.period).max() {
        Some(period) => message!("{0} (period {1})", listed(tallies), grouped(period)),
        None => listed(tallies),
    }
}

impl Identity {
    /// "Glider", "Puffer" or "2 × Puffer".
    pub(crate) fn title(&self) -> Message {
        match self.copies {
            1 => title(self.name, self.kind),
            copies => message!("{0} × {1}", grouped(copies), title(self.name, self.kind)),
        }
    }

    /// "Glider · spaceship, c/4, heading south-east", or "Puffer · c/2 · period 8 · leaves blinkers".
    pub fn summary(&self) -> Message {
        let title = self.title();
        let period = message!("period {0}", grouped(self.period));
        let heading = compass(self.heading());
        match (self.kind, self.name) {
            (ObjectKind::StillLife, None) => title,
            (ObjectKind::StillLife, Some(_)) => message!("{0} · still life", title),
            (ObjectKind::Oscillator, _) => message!("{0} · {1}", title, period),
            (ObjectKind::Spaceship, Some(_)) => {
                message!("{0} · spaceship, {1}, heading {2}", title, self.speed(), heading)
            }
            (ObjectKind::Spaceship, None) => {
                message!("{0} · {1}, {2}, heading {3}", title, period, self.speed(), heading)
            }
            (ObjectKind::Gun, _) => message!("{0} · {1} · {2}", title, period, self.output_words()),
            (ObjectKind::Rake | ObjectKind::Puffer, _) => {
                message!("{0} · {1} · {2} · {3}", title, self.speed(), period, self.output_words())
            }
        }
    }

    /// The same, for what a pattern will turn into.
    pub fn summary_of_future(&self) -> Message {
        message!("Becomes: {0}", self.summary())
    }

    /// "fires a glider south-east", or "leaves blinkers".
    fn output_words(&self) -> Message {
        if self.kind == ObjectKind::Puffer {
            let many = |tally: &Tally| nouns(tally).map_or(counted(tally), |[_, many]| many);
            return match merged_by_title(&self.output).len() {
                kinds if kinds > MAX_LISTED + 1 => message!("leaves {0}", listed(&self.output)),
                _ => message!("leaves {0}", commonest(&self.output, many)),
            };
        }
        let ships = listed(&self.output);
        match self.ship_headings.len() {
            ..=2 => {
                let headings = self.ship_headings.iter().copied().map(compass).collect();
                message!("fires {0} {1}", ships, enumerated(headings))
            }
            ways => {
                message!("fires {0} in {n} direction" | "fires {0} in {n} directions" % ways, ships)
            }
        }
    }
}
