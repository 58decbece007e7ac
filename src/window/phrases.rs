//! Puts rules, worlds, objects and forecasts into words.

use super::language::told;
use super::ui::Words;
use lifeforms_analysis::{self as analysis, Category, Ending, ObjectKind, Tally};
use lifeforms_core::rule;
use lifeforms_core::{Point, Rule, Surface, Topology, Worded, World, grouped, message};
use lifeforms_workbench::Speed;
use slint::SharedString;

/// The most characters of a user's text that one line shows.
const LONGEST_LINE: usize = 600;

pub fn number(value: impl Into<u128>) -> SharedString {
    grouped(value).into()
}

pub fn joined(parts: impl IntoIterator<Item = SharedString>, separator: &str) -> SharedString {
    let parts: Vec<String> =
        parts.into_iter().filter(|part| !part.is_empty()).map(String::from).collect();
    parts.join(separator).into()
}

/// A user's text, made fit for a label.
pub fn one_line(text: &str) -> SharedString {
    text.chars()
        .take(LONGEST_LINE)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect::<String>()
        .into()
}

/// A cause as a sentence of its own.
pub fn sentence(cause: &impl Worded) -> SharedString {
    let text = told(&cause.message());
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase()).into()
}

pub fn counts(words: &Words, world: &World, written: impl Fn(u128) -> String) -> SharedString {
    words.invoke_counts(
        written(world.generation().into()).into(),
        written(world.population()).into(),
    )
}

pub fn speed(words: &Words, speed: Speed) -> SharedString {
    match speed.per_frame() {
        1 => words.invoke_per_second(number(speed.per_second())),
        leap => words.invoke_per_frame(step(leap)),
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

pub fn game(rule: &Rule) -> SharedString {
    told(&rule::game_name(rule))
}

pub fn category(category: Category) -> SharedString {
    told(&match category {
        Category::StillLife => message!("Still life"),
        Category::Eater => message!("Eater"),
        Category::Oscillator => message!("Oscillator"),
        Category::Spaceship => message!("Spaceship"),
        Category::Gun => message!("Gun"),
        Category::Puffer => message!("Puffer"),
        Category::Methuselah => message!("Methuselah"),
        Category::Breeder => message!("Breeder"),
        Category::Growth => message!("Growth"),
        Category::Replicator => message!("Replicator"),
        Category::Ladder => message!("Ladder"),
    })
}

pub fn topology(words: &Words, topology: Topology) -> SharedString {
    let (width, height) = topology.size();
    let side = |cells: u32| if cells == 0 { "∞".into() } else { number(cells) };
    match topology.surface() {
        Surface::Plane => words.invoke_infinite_plane(),
        Surface::Flat => words.invoke_flat_world(side(width), side(height)),
        Surface::Torus if topology.is_plain_torus() => {
            words.invoke_round_world(side(width), side(height))
        }
        _ => words.invoke_other_world(topology.to_string().into()),
    }
}

pub fn rule(rule: &Rule) -> SharedString {
    told(&rule::game_sentence(rule))
}

/// An object's name, or failing that its kind.
pub fn title(name: Option<&'static str>, kind: ObjectKind) -> SharedString {
    told(&analysis::title(name, kind))
}

/// "8 × Block"
pub fn tally(words: &Words, tally: &Tally) -> SharedString {
    words.invoke_counted(number(tally.count), title(tally.name, tally.kind))
}

/// "still life · population 4"
pub fn tally_detail(words: &Words, tally: &Tally, population: u128) -> SharedString {
    let nature = match tally.kind {
        ObjectKind::StillLife => words.invoke_still_life(),
        ObjectKind::Oscillator => words.invoke_period(number(tally.period)),
        ObjectKind::Spaceship => words.invoke_ship_of_period(number(tally.period)),
        ObjectKind::Gun | ObjectKind::Rake | ObjectKind::Puffer => {
            words.invoke_period(number(tally.period))
        }
    };
    joined([nature, words.invoke_cells(number(population))], " · ")
}

pub fn forecast(words: &Words, forecast: &Ending, now: u64) -> SharedString {
    match *forecast.as_of(now) {
        Ending::Empty => SharedString::new(),
        Ending::DiesOut { generation } if generation <= now => {
            words.invoke_died_out(number(generation))
        }
        Ending::DiesOut { generation } => words.invoke_dies_out(number(generation)),
        Ending::Settles { generation, ref escaping, .. } => {
            let ending = if generation <= now {
                words.invoke_settled(number(generation))
            } else {
                words.invoke_settles(number(generation))
            };
            let ships =
                escaping.iter().map(|tally| tally.count).sum::<u64>().min(i32::MAX as u64) as i32;
            match ships {
                0 => ending,
                _ if escaping.iter().all(|tally| tally.name == Some("Glider")) => {
                    words.invoke_with_escaping(ending, words.invoke_gliders(ships))
                }
                _ => words.invoke_with_escaping(ending, words.invoke_spaceships(ships)),
            }
        }
        Ending::Repeats(ref ship) if ship.is_moving() => words
            .invoke_repeats_moving(number(ship.period), told(&analysis::compass(ship.heading()))),
        Ending::Repeats(ref whole) if whole.period == 1 => words.invoke_stays_still(),
        Ending::Repeats(ref whole) => words.invoke_repeats(number(whole.period)),
        Ending::Emits(ref emitter) if emitter.is_present => told(&emitter.identity.summary()),
        Ending::Emits(ref emitter) => told(&emitter.identity.summary_of_future()),
        Ending::BreaksDown { ref identity, after, .. } => told(&message!(
            "{0} · period {1} · wrecked after generation {2}",
            analysis::title(identity.name, identity.kind),
            grouped(identity.period),
            grouped(after)
        )),
        Ending::Unknown { after } if after <= now => told(&message!("Ending unknown")),
        Ending::Unknown { after } => {
            told(&message!("Ending unknown by generation {0}", grouped(after)))
        }
    }
}
