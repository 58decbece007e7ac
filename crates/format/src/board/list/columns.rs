//! What a list says of its cells besides their x and y, and the states that follow from it.

use crate::board::heading::{is_among, name_parts};
use crate::board::marks;
use crate::board::states::{self, HEAD, TAIL, WIRE};
use crate::prelude::*;
use crate::read::text::{opening, unexpected};
use std::collections::HashMap;

pub const MAX_COLUMNS: usize = 100;

/// A column with more different values than this holds no states.
const MAX_VALUES: usize = 1000;

const ALIVE_NAMES: &str = "alive live lives living life active on populated occupied filled lebt \
    lebend lebendig vivant vivante vie viva vivo vive levend zywa żywa";
const DEAD_NAMES: &str = "dead empty tot mort morte muerta muerto morta morto dood martwa";
const STATE_NAMES: &str = "state status value val type kind cell zustand wert etat état valeur \
    estado valor stato stan";
/// Words that add nothing to a name, as in `is_alive` or `cellState`.
const FILLERS: &str = "is ist est cell current currently initial now flag m";
/// Names of columns that only describe a cell.
const LABEL_NAMES: &str = "id i index idx no nr number n key unnamed name label note notes comment \
    comments neighbours neighbors";

/// A column of a table, or the field of one name in many records.
struct Column {
    name: String,
    /// Each different value, with the offset of the first line that has it. The first is blank.
    values: Vec<(String, usize)>,
    indices: HashMap<String, u16>,
    /// For each cell in order, the index of its value.
    cells: Vec<u16>,
}

/// In order of precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Alive,
    Dead,
    State,
}

#[derive(Default)]
pub struct Columns(Vec<Column>);

impl Columns {
    /// Records a value of the cell with this number, from the line at `offset`.
    pub fn add(
        &mut self,
        cell: usize,
        name: &str,
        value: &str,
        offset: usize,
    ) -> Result<(), Cause> {
        let place = self.0.iter().position(|column| column.name == name).unwrap_or(self.0.len());
        if place == MAX_COLUMNS {
            let cause = message!("too large: a list may have {0} columns", MAX_COLUMNS);
            return Err(Cause::Malformed(cause));
        }
        if place == self.0.len() {
            self.0.push(Column {
                name: name.to_owned(),
                values: vec![(String::new(), offset)],
                indices: HashMap::from([(String::new(), 0)]),
                cells: Vec::new(),
            });
        }
        let column = &mut self.0[place];
        let value = opening(value.trim(), 40);
        if column.values.len() <= MAX_VALUES && !column.indices.contains_key(value) {
            column.indices.insert(value.to_owned(), column.values.len() as u16);
            column.values.push((value.to_owned(), offset));
        }
        if value.is_empty() {
            column.values[0].1 = offset;
        }
        column.pad(cell)?;
        let index = column.indices.get(value).copied().unwrap_or(MAX_VALUES as u16);
        memory::push(&mut column.cells, index)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether every value is one for alive or dead, and no number above 1.
    pub fn are_yes_or_no(&self) -> bool {
        let mut values = self.0.iter().flat_map(|column| &column.values[1..]);
        values.all(|(value, _)| says_yes(value).is_some() && number(value).is_none_or(|n| n <= 1.0))
    }

    /// The state of each of so many cells. Every column is used, asked about, or reported.
    pub fn states(mut self, cells: usize, draft: &mut Draft) -> Result<Vec<u8>, Fault> {
        for column in &mut self.0 {
            column.pad(cells)?;
        }
        let meanings = self.0.iter().enumerate();
        let chosen = meanings.filter_map(|(place, column)| Some((column.meaning()?, place))).min();
        memory::check(cells)?;
        let mut states = vec![1; cells];
        let mut apply = |column: &Column, by_value: Vec<u8>| {
            for (state, &value) in states.iter_mut().zip(&column.cells) {
                *state *= by_value[usize::from(value)];
            }
        };
        if let Some((meaning, place)) = chosen {
            let column = self.0.remove(place);
            apply(&column, column.states(meaning, draft)?);
        }
        for column in &self.0 {
            draft.skip_column();
            if !column.varies() || column.is_label() {
                continue;
            }
            if chosen.is_some() {
                draft.warn(message!("the column \"{0}\" was skipped", column.name));
            } else {
                apply(column, column.ask_about(draft));
            }
        }
        Ok(states)
    }
}

impl Column {
    /// Gives a blank to the cells that lack this field.
    fn pad(&mut self, cells: usize) -> Result<(), Cause> {
        self.cells.try_reserve(cells.saturating_sub(self.cells.len()))?;
        self.cells.resize(cells, 0);
        Ok(())
    }

    fn varies(&self) -> bool {
        self.cells.iter().any(|&value| value != self.cells[0])
    }

    /// The different values, less the blank.
    fn written(&self) -> impl Iterator<Item = &str> + Clone {
        self.values[1..].iter().map(|(value, _)| value.as_str())
    }

    fn is_label(&self) -> bool {
        self.name_parts().last().is_none_or(|part| is_among(part, LABEL_NAMES))
    }

    /// Without a key to the values, as in `Alive (Y/N)`.
    fn name_parts(&self) -> Vec<&str> {
        name_parts(self.name.split_once(['(', '[']).map_or(&self.name, |(name, _)| name))
    }

    fn meaning(&self) -> Option<Meaning> {
        let mut parts = self.name_parts();
        if parts.len() > 1 {
            parts.retain(|part| !is_among(part, FILLERS));
        }
        let is_named = |names| match parts[..] {
            [part] => {
                let rest = ["is", "cell"].iter().find_map(|start| part.strip_prefix(start));
                is_among(part, names) || rest.is_some_and(|rest| is_among(rest, names))
            }
            _ => false,
        };
        let speaks_for_itself = |value| {
            let word = last_segment(value);
            is_among(word, "alive live living dead") || word.len() > 1 && circuit_state(word) > 0
        };
        match self.written().next()? {
            _ if is_named(ALIVE_NAMES) => Some(Meaning::Alive),
            _ if is_named(DEAD_NAMES) => Some(Meaning::Dead),
            _ => (is_named(STATE_NAMES) || self.written().any(speaks_for_itself))
                .then_some(Meaning::State),
        }
    }

    /// The state for each value.
    fn states(&self, meaning: Meaning, draft: &mut Draft) -> Result<Vec<u8>, Fault> {
        let values = || self.values.iter().map(|(value, _)| value.as_str());
        if self.values.len() > MAX_VALUES {
            return Err(self.fault_in(MAX_VALUES));
        }
        // A lone T is true, and no tail.
        let names_circuit = |value| circuit_state(value) > 0 && !is_among(value, "t");
        if meaning == Meaning::State && values().any(names_circuit) {
            let is_other = |value| circuit_state(value) == 0 && says_yes(value) != Some(false);
            if let Some(other) = self.written().position(is_other) {
                return Err(self.fault_in(other + 1));
            }
            states::choose_wireworld(draft)?;
            draft.has_one_mark = false;
            return Ok(values().map(circuit_state).collect());
        }
        let is_high = |value| number(value).is_some_and(|state| state > 1.0 && state != 255.0);
        if let Some(high) = values().position(is_high).filter(|_| meaning == Meaning::State) {
            return self.numbered_states(high, draft);
        }
        let answers = self.answers(draft)?;
        Ok(answers.into_iter().map(|yes| u8::from(yes != (meaning == Meaning::Dead))).collect())
    }

    /// `high` is the index of a value above 1.
    fn numbered_states(&self, high: usize, draft: &mut Draft) -> Result<Vec<u8>, Fault> {
        let mut numbers = vec![0];
        for value in self.written() {
            let state = number(value).filter(|&state| f64::from(state as u8) == state);
            numbers.push(state.ok_or_else(|| self.fault_in(numbers.len()))? as usize);
        }
        let mut counts = [0; 256];
        for &value in &self.cells {
            counts[numbers[usize::from(value)]] += 1;
        }
        let states =
            states::numbering(&counts, draft).map_err(|cause| cause.at(self.values[high].1))?;
        draft.has_one_mark = false;
        Ok(numbers.into_iter().map(|number| states[number]).collect())
    }

    /// Whether each value says yes.
    fn answers(&self, draft: &mut Draft) -> Result<Vec<bool>, Fault> {
        let known: Vec<_> = self.written().map(says_yes).collect();
        let mut answers = match (&self.values[1..], &known[..]) {
            (_, [None]) => vec![true],
            ([(first, _), (second, _)], &[one, other])
                if one.is_none() || other.is_none() || one == other && differ(first, second) =>
            {
                let is_first = self.is_first_alive([first, second], draft);
                vec![is_first, !is_first]
            }
            _ => match known.iter().position(Option::is_none) {
                Some(unknown) => return Err(self.fault_in(unknown + 1)),
                None => known.into_iter().flatten().collect(),
            },
        };
        // A blank is the answer that is never written out.
        if answers.contains(&true) && answers.contains(&false) && self.cells.contains(&0) {
            return Err(self.fault_in(0));
        }
        answers.insert(0, !answers.contains(&true));
        Ok(answers)
    }

    fn is_first_alive(&self, values: [&str; 2], draft: &mut Draft) -> bool {
        if let [Ok(first), Ok(second)] = values.map(str::parse)
            && marks::is_alive_beside(first, second) != marks::is_alive_beside(second, first)
        {
            return marks::is_alive_beside(first, second);
        }
        let [first, second] = values.map(|value| message!("\"{0}\" is alive", value));
        let question = Question::new(first, second);
        draft.takes_first_answer(match values.map(says_yes) {
            [None, Some(false)] => question.favouring(0),
            [Some(false), None] => question.favouring(1),
            _ => question.settled_by(message!("write 1 and 0 in the column \"{0}\"", &self.name)),
        })
    }

    /// The state for each value of a column whose name says nothing.
    fn ask_about(&self, draft: &mut Draft) -> Vec<u8> {
        let is_no = |value| says_yes(value) == Some(false);
        let dead = self.written().find(|&value| is_no(value));
        let dead = dead.or(self.cells.contains(&0).then_some(""));
        let is_likely_label = dead.is_none() && self.written().count() > 2;
        let dead = dead.unwrap_or(&self.values[1].0);
        let question = Question::new(
            message!("every listed cell is alive"),
            message!("those with \"{0}\" in the column \"{1}\" are dead", dead, &self.name),
        );
        let takes_all = draft.takes_first_answer(if is_likely_label {
            question.favouring(0)
        } else {
            question.settled_by(message!("name that column \"alive\" or \"state\", or delete it"))
        });
        let is_dead = |value| value == dead || is_no(value);
        self.values.iter().map(|(value, _)| u8::from(takes_all || !is_dead(value))).collect()
    }

    fn fault_in(&self, value: usize) -> Fault {
        let (value, offset) = &self.values[value];
        let expected = message!("alive, dead or a state in the column \"{0}\"", &self.name);
        unexpected(value, expected).at(*offset)
    }
}

/// Whether two values are more than spellings of one, as `Y` and `yes` or `1` and `2` are.
fn differ(first: &str, second: &str) -> bool {
    let is_mark = |value: &str| value.chars().count() == 1 && number(value).is_none();
    is_mark(first) && is_mark(second) && !first.eq_ignore_ascii_case(second)
}

fn number(value: &str) -> Option<f64> {
    value.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The `ALIVE` of `State.ALIVE`.
fn last_segment(value: &str) -> &str {
    value.rsplit('.').next().filter(|last| !last.is_empty()).unwrap_or(value)
}

fn says_yes(value: &str) -> Option<bool> {
    if let Some(number) = number(value) {
        return (number.fract() == 0.0).then_some(number > 0.0);
    }
    let word = last_segment(value);
    match marks::of_word(word) {
        marks::NO_MARK => None,
        _ if is_among(word, "n f d b m e ✗ ✘ ❌") => Some(false),
        _ if is_among(word, "y t a l j s v w") => Some(true),
        mark if marks::is_usually_dead(mark) => Some(false),
        mark => marks::is_usually_alive(mark).then_some(true),
    }
}

/// Whether a value says by itself what a cell is, as `dead` and `wire` do.
pub fn is_state_word(word: &str) -> bool {
    let is_word = word.chars().count() > 1 && number(word).is_none();
    is_word && (says_yes(word).is_some() || circuit_state(word) > 0)
}

/// Whether a remark is no more than `# dead` or `// cell is off`.
pub fn says_dead(remark: &str) -> bool {
    let words = remark.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '?');
    let mut words = words.filter(|word| !word.is_empty() && !is_among(word, "cell is"));
    words.next().is_some_and(|word| is_state_word(word) && says_yes(word) == Some(false))
        && words.next().is_none()
}

/// Whether a remark may say that its cell is anything other than alive.
pub fn doubts_life(remark: &str) -> bool {
    let is_other_state = |word| is_state_word(word) && says_yes(word) != Some(true);
    name_parts(remark).into_iter().any(|word| is_other_state(word) || is_among(word, "not"))
        || remark.trim_end().ends_with('0') && name_parts(remark).into_iter().any(names_state)
}

fn names_state(word: &str) -> bool {
    is_among(word, ALIVE_NAMES) || is_among(word, "state status value")
}

/// Zero if the value names no part of a WireWorld circuit.
fn circuit_state(value: &str) -> u8 {
    let word = name_parts(value).last().copied().unwrap_or_default();
    let states = [(HEAD, "head h electronhead"), (TAIL, "tail t electrontail")];
    let mut states = states.into_iter().chain([(WIRE, "wire conductor copper c")]);
    states.find(|(_, names)| is_among(word, names)).map_or(0, |(state, _)| state)
}
