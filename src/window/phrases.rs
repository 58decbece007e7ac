//! Puts rules, worlds, objects and forecasts into words.

use super::language::{current, localised, text};
use lifeforms_analysis::{self as analysis, Category, Ending, ObjectKind, Tally};
use lifeforms_core::rule;
use lifeforms_core::{
    Message, NumberStyle, Rule, Surface, Topology, Worded, World, grouped, message,
};
use lifeforms_workbench::store::Lesson;
use lifeforms_workbench::{Board, Speed, wording};
use slint::SharedString;

/// The most characters of a user's text that one line shows.
const MAX_LINE_CHARS: usize = 600;

pub fn number(value: impl Into<u128>) -> SharedString {
    localised(&grouped(value))
}

/// How numbers are typed.
pub fn number_style() -> NumberStyle {
    current().numbers()
}

/// Whole sentences, one after another. Not every language puts a space between them.
pub fn sentences(all: impl IntoIterator<Item = SharedString>) -> SharedString {
    put_together(all, lifeforms_core::sentences)
}

/// "a, b, c"
pub fn with_commas(items: impl IntoIterator<Item = SharedString>) -> SharedString {
    put_together(items, lifeforms_core::with_commas)
}

fn put_together(
    parts: impl IntoIterator<Item = SharedString>,
    join: fn(Vec<Message>) -> Option<Message>,
) -> SharedString {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    join(parts.map(|part| part.message()).collect()).as_ref().map(localised).unwrap_or_default()
}

/// Comments, a caption, a hint or a credit, which is translated unless it is the user's own.
pub fn prose(text: &str) -> SharedString {
    SharedString::from(&*wording::prose(text, &*current()))
}

/// Likewise the name of a pattern or a page that has these comments.
pub fn name(name: &str, comments: &str) -> SharedString {
    wording::name(name, comments, &*current()).into()
}

pub fn board_name(board: &Board) -> SharedString {
    wording::board_name(board, &*current()).into()
}

pub fn lesson_title(lesson: &Lesson) -> SharedString {
    wording::title(lesson, &*current()).into()
}

/// What to store from a field that showed `stored` as `shown`. A translation is never stored.
pub fn unless_unchanged(typed: SharedString, shown: SharedString, stored: &str) -> String {
    if typed == shown { stored.to_owned() } else { typed.into() }
}

pub fn joined(parts: impl IntoIterator<Item = SharedString>, separator: &str) -> SharedString {
    let parts: Vec<String> =
        parts.into_iter().filter(|part| !part.is_empty()).map(String::from).collect();
    parts.join(separator).into()
}

/// A user's text, made fit for a label.
pub fn one_line(text: &str) -> SharedString {
    text.chars()
        .take(MAX_LINE_CHARS)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect::<String>()
        .into()
}

/// A cause as a sentence of its own.
pub fn sentence(cause: &impl Worded) -> SharedString {
    let words = capitalised(cause);
    if words.ends_with(['?', '？']) { words } else { text!("{0}.", *words) }
}

pub fn capitalised(words: &impl Worded) -> SharedString {
    let text = localised(&words.message());
    let opening_marks = text.len() - text.trim_start_matches(['¿', '¡']).len();
    let (first, rest) = text.split_at(text.ceil_char_boundary(opening_marks + 1));
    format!("{}{rest}", first.to_uppercase()).into()
}

pub fn counts(world: &World, written: impl Fn(u128) -> Message) -> SharedString {
    let counts = text!(
        "Generation {0} · Population {1}",
        written(world.generation().into()),
        written(world.population())
    );
    let mass = world.mass().map(|mass| {
        let tenths = (mass * 10.0).round() as u128;
        let parts = [written(tenths / 10), Message::Fraction(format!(".{}", tenths % 10))];
        text!("Mass {0}", *joined(parts.iter().map(localised), ""))
    });
    joined([counts].into_iter().chain(mass), " · ")
}

pub fn speed(speed: Speed) -> SharedString {
    match speed.per_frame() {
        1 => text!("{0} per second", grouped(speed.per_second())),
        leap => text!("{0} per frame", *step(leap)),
    }
}

/// A number of generations, which if it is a large power of two is shorter as one.
pub fn step(generations: u64) -> SharedString {
    if generations >= 10_000 && generations.is_power_of_two() {
        format!("2^{}", generations.ilog2()).into()
    } else {
        number(generations)
    }
}

/// Outside Compare, Lenia is called just that, whatever its numbers are.
pub fn game(rule: &Rule) -> SharedString {
    if rule.lenia().is_some() { text!("Lenia") } else { localised(&rule::game_name(rule)) }
}

pub fn category(category: Category) -> SharedString {
    localised(&match category {
        Category::StillLife => message!("Still life"),
        Category::Eater => message!("Eater"),
        Category::CircuitPart => message!("Circuit part"),
        Category::Oscillator => message!("Oscillator"),
        Category::Spaceship => message!("Spaceship"),
        Category::Gun => message!("Gun"),
        Category::Puffer => message!("Puffer"),
        Category::Methuselah => message!("Methuselah"),
        Category::Breeder => message!("Breeder"),
        Category::Growth => message!("Growth"),
        Category::Replicator => message!("Replicator"),
        Category::Ladder => message!("Ladder"),
        Category::Creature => message!("Creature"),
    })
}

/// The length of a world's side, where 0 is endless.
pub fn side(cells: u32) -> Message {
    if cells == 0 { "∞".message() } else { grouped(cells) }
}

pub fn topology(topology: Topology) -> SharedString {
    let (width, height) = topology.size();
    match topology.surface() {
        Surface::Plane => text!("Infinite plane"),
        Surface::Flat => text!("{0} × {1}, flat", side(width), side(height)),
        Surface::Torus if topology.is_plain_torus() => {
            text!("{0} × {1}, round", side(width), side(height))
        }
        _ => text!("Grid {0}", topology.to_string()),
    }
}

pub fn rule(rule: &Rule) -> SharedString {
    localised(&rule::game_sentence(rule))
}

/// "population 4"
pub fn population(cells: u128) -> SharedString {
    text!("population {0}", grouped(cells))
}

/// An object's name, or failing that its kind.
pub fn title(name: Option<&'static str>, kind: ObjectKind) -> SharedString {
    localised(&analysis::title(name, kind))
}

/// "8 × Block"
pub fn tally(tally: &Tally) -> SharedString {
    text!("{0} × {1}", grouped(tally.count), analysis::title(tally.name, tally.kind))
}

/// "still life · population 4"
pub fn tally_detail(tally: &Tally, population: u128) -> SharedString {
    let nature = match tally.kind {
        ObjectKind::StillLife => text!("still life"),
        ObjectKind::Spaceship => text!("spaceship, period {0}", grouped(tally.period)),
        ObjectKind::Oscillator | ObjectKind::Gun | ObjectKind::Rake | ObjectKind::Puffer => {
            text!("period {0}", grouped(tally.period))
        }
    };
    joined([nature, self::population(population)], " · ")
}

pub fn forecast(forecast: &Ending, now: u64) -> SharedString {
    match *forecast.as_of(now) {
        Ending::Empty => SharedString::new(),
        Ending::DiesOut { generation } if generation <= now => {
            text!("Died out at generation {0}", grouped(generation))
        }
        Ending::DiesOut { generation } => text!("Dies out at generation {0}", grouped(generation)),
        Ending::Settles { generation, ref escaping, .. } => {
            let ending = if generation <= now {
                text!("Settled at generation {0}", grouped(generation))
            } else {
                text!("Settles at generation {0}", grouped(generation))
            };
            let ships: u64 = escaping.iter().map(|tally| tally.count).sum();
            let ships = match ships {
                0 => return ending,
                _ if escaping.iter().all(|tally| tally.name == Some("Glider")) => {
                    message!("{n} glider" | "{n} gliders" % ships)
                }
                _ => message!("{n} spaceship" | "{n} spaceships" % ships),
            };
            text!("{0}, with {1} escaping", *ending, ships)
        }
        Ending::Repeats(ref ship) if ship.is_moving() => text!(
            "Repeats every {0}, heading {1}",
            grouped(ship.period),
            analysis::compass(ship.heading())
        ),
        Ending::Repeats(ref whole) if whole.period == 1 => text!("Never changes"),
        Ending::Repeats(ref whole) => text!("Repeats every {0}", grouped(whole.period)),
        Ending::Emits(ref emitter) if emitter.is_present => localised(&emitter.identity.summary()),
        Ending::Emits(ref emitter) => localised(&emitter.identity.summary_of_future()),
        Ending::BreaksDown { ref identity, after, .. } => text!(
            "{0} · period {1} · wrecked after generation {2}",
            analysis::title(identity.name, identity.kind),
            grouped(identity.period),
            grouped(after)
        ),
        // It has not looked ahead of here.
        Ending::Unknown { after } if after <= now => SharedString::new(),
        Ending::Unknown { .. } => text!("No end in sight"),
    }
}
