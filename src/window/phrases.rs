//! Puts rules, worlds, objects and forecasts into words.

use super::language::{told, translated};
use super::ui::Words;
use crate::analysis::{Explanation, Fate, Forecast, Identity, Kind, Tally};
use crate::geometry::{Point, Topology};
use crate::library::Category;
use crate::message::message;
use crate::number::grouped;
use crate::rule::{self, Neighbourhood, Rule};
use crate::workbench::{Speed, Workbench};
use crate::world::World;
use slint::SharedString;

/// The most characters of a user's text that one line shows.
const LONGEST_LINE: usize = 600;
const LONGEST_NAME: usize = 60;
const TOOLTIP_LINE: usize = 42;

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

/// A name cut to what a sentence can carry.
pub fn short(name: &str) -> SharedString {
    let kept = &name[..name.char_indices().nth(LONGEST_NAME).map_or(name.len(), |(end, _)| end)];
    one_line(&if kept.len() < name.len() { format!("{kept}…") } else { kept.to_owned() })
}

/// Text broken into short lines, since a tooltip takes its size from text that does not wrap.
pub fn wrapped(text: &str) -> SharedString {
    let options = textwrap::Options::new(TOOLTIP_LINE).break_words(false);
    let words: Vec<String> = text.split_whitespace().map(|word| short(word).into()).collect();
    textwrap::fill(&words.join(" "), options).into()
}

pub fn counts(words: &Words, world: &World, written: impl Fn(u128) -> String) -> SharedString {
    words.invoke_counts(
        written(world.generation().into()).into(),
        written(world.pattern().population()).into(),
    )
}

pub fn speed(words: &Words, speed: Speed) -> SharedString {
    match speed.per_frame() {
        1 => words.invoke_per_second(number(speed.per_second())),
        leap @ ..10_000 => words.invoke_per_frame(number(leap)),
        leap => words.invoke_per_frame(format!("2^{}", leap.ilog2()).into()),
    }
}

pub fn game(rule: &Rule) -> SharedString {
    match rule::place_among_games(rule) {
        Some(place) => translated(rule::GAMES[place].name),
        None => rule.to_string().into(),
    }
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
    match topology {
        Topology::INFINITE => words.invoke_infinite_plane(),
        _ if topology == topology.with_wrap(true) => {
            words.invoke_round_world(side(width), side(height))
        }
        _ if !topology.wraps() => words.invoke_flat_world(side(width), side(height)),
        _ => words.invoke_other_world(topology.to_string().into()),
    }
}

/// "2, 3 or 5"
fn alternatives(words: &Words, counts: u16) -> SharedString {
    let mut counts: Vec<_> =
        (0..9u8).filter(|count| counts >> count & 1 == 1).map(number).collect();
    let last = counts.pop().unwrap_or_default();
    if counts.is_empty() { last } else { words.invoke_either(joined(counts, ", "), last) }
}

pub fn rule(words: &Words, rule: &Rule) -> SharedString {
    let mut sentences = Vec::new();
    if let Some(counts) = rule.counts() {
        let births = match counts.birth {
            0 => words.invoke_never_born(),
            0b10 => words.invoke_born_with_one(),
            birth => words.invoke_born_with(alternatives(words, birth)),
        };
        sentences.push(match counts.survival {
            0 => words.invoke_never_survives(births),
            all if all.count_ones() > counts.neighbourhood.size() => {
                words.invoke_always_survives(births)
            }
            survival => words.invoke_survives_with(births, alternatives(words, survival)),
        });
        sentences.extend(match counts.neighbourhood {
            Neighbourhood::Moore => None,
            Neighbourhood::VonNeumann => Some(words.invoke_four_neighbours()),
            Neighbourhood::Hexagonal => Some(words.invoke_six_neighbours()),
        });
    } else {
        let text = rule.to_string();
        sentences.push(words.invoke_by_arrangement(if text.starts_with("MAP") {
            "MAP".into()
        } else {
            text.into()
        }));
    }
    sentences.extend(
        (rule.states() > 2).then(|| words.invoke_fades_through(i32::from(rule.states()) - 2)),
    );
    sentences.extend(rule.table().get(0).then(|| words.invoke_shows_difference()));
    joined(sentences, " ")
}

fn heading(displacement: Point) -> SharedString {
    told(&match (displacement.x.signum(), displacement.y.signum()) {
        (-1, -1) => message!("north-west"),
        (0, -1) => message!("north"),
        (1, -1) => message!("north-east"),
        (-1, 0) => message!("west"),
        (1, 0) => message!("east"),
        (-1, 1) => message!("south-west"),
        (0, 1) => message!("south"),
        (1, 1) => message!("south-east"),
        _ => return SharedString::new(),
    })
}

/// An object's name, or failing that its kind.
pub fn title(words: &Words, name: Option<&str>, kind: Kind) -> SharedString {
    match (name, kind) {
        (Some(name), _) => translated(name),
        (None, Kind::StillLife) => words.invoke_unnamed_still_life(),
        (None, Kind::Oscillator) => words.invoke_unnamed_oscillator(),
        (None, Kind::Spaceship) => words.invoke_unnamed_spaceship(),
    }
}

/// "Glider · spaceship, c/4, heading south-east"
pub fn object(words: &Words, identity: &Identity) -> SharedString {
    let Identity { kind, name, period, displacement, .. } = *identity;
    let period = words.invoke_period(number(period));
    let nature = match (kind, name) {
        (Kind::StillLife, Some(_)) => words.invoke_still_life(),
        (Kind::StillLife, None) => SharedString::new(),
        (Kind::Oscillator, _) => period,
        (Kind::Spaceship, Some(_)) => {
            words.invoke_spaceship(identity.speed().into(), heading(displacement))
        }
        (Kind::Spaceship, None) => {
            words.invoke_unnamed_ship_moving(period, identity.speed().into(), heading(displacement))
        }
    };
    let code =
        if name.is_some() { "" } else { &identity.apgcode[..identity.apgcode.len().min(120)] };
    joined([title(words, name, kind), nature, code.into()], " · ")
}

/// "8 × Block"
pub fn tally(words: &Words, tally: &Tally) -> SharedString {
    words.invoke_counted(number(tally.count), title(words, tally.name, tally.kind))
}

/// "still life · xs4_33"
pub fn tally_detail(words: &Words, tally: &Tally) -> SharedString {
    let nature = match tally.kind {
        Kind::StillLife => words.invoke_still_life(),
        Kind::Oscillator => words.invoke_period(number(tally.period)),
        Kind::Spaceship => words.invoke_ship_of_period(number(tally.period)),
    };
    joined([nature, one_line(&tally.apgcode)], " · ")
}

pub fn explanation(words: &Words, explanation: &Explanation) -> SharedString {
    let neighbours = words.invoke_living_neighbours(explanation.living_neighbours as i32);
    match explanation.fate {
        Fate::Born => words.invoke_is_born(neighbours),
        Fate::StaysDead => words.invoke_stays_dead(neighbours),
        Fate::Survives => words.invoke_survives(neighbours),
        Fate::DiesLonely => words.invoke_dies_lonely(neighbours),
        Fate::DiesCrowded => words.invoke_dies_crowded(neighbours),
        Fate::Dies => words.invoke_dies(neighbours),
        Fate::Fades => words.invoke_fades(),
    }
}

pub fn forecast(words: &Words, forecast: &Forecast, now: u64) -> SharedString {
    match *forecast {
        Forecast::Empty => SharedString::new(),
        Forecast::DiesOut { generation } if generation <= now => {
            words.invoke_died_out(number(generation))
        }
        Forecast::DiesOut { generation } => words.invoke_dies_out(number(generation)),
        Forecast::Settles { generation, ref escaping, .. } => {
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
        Forecast::Repeats { period, displacement } if displacement != Point::default() => {
            words.invoke_repeats_moving(number(period), heading(displacement))
        }
        Forecast::Repeats { period: 1, .. } => words.invoke_stays_still(),
        Forecast::Repeats { period, .. } => words.invoke_repeats(number(period)),
        Forecast::StillChanging { after } if after <= now => SharedString::new(),
        Forecast::StillChanging { after } => words.invoke_still_changing(number(after)),
    }
}

/// A name and notes for the board: its own if it has any, and otherwise what is known about it.
pub fn suggestion(words: &Words, workbench: &Workbench) -> (SharedString, SharedString) {
    let (document, now) = (workbench.document(), workbench.world().generation());
    let settled =
        workbench.present_inventory().filter(|inventory| inventory.survey.active.is_empty());
    let contents = settled.map(|inventory| match &inventory.tallies[..] {
        [only] if only.count == 1 => title(words, only.name, only.kind),
        tallies => joined(tallies.iter().take(3).map(|each| tally(words, each)), ", "),
    });
    let name = match (settled.and_then(|inventory| inventory.name), workbench.forecast()) {
        _ if !document.name.is_empty() => document.name.as_str().into(),
        (Some(name), _) => translated(name),
        (_, Some(Forecast::DiesOut { generation } | Forecast::Settles { generation, .. }))
            if *generation > now + 1 =>
        {
            words.invoke_lives_for(number(generation - now))
        }
        _ => contents
            .clone()
            .filter(|contents| !contents.is_empty())
            .unwrap_or_else(|| words.invoke_my_pattern()),
    };
    let future = workbench.forecast().map(|known| forecast(words, known, now));
    let notes =
        joined(contents.filter(|contents| *contents != name).into_iter().chain(future), ". ");
    (name, if document.comments.is_empty() { notes } else { document.comments.as_str().into() })
}
