//! Reads a `@TABLE` section.

use super::file::{Section, at_line, leading_digits, quoted, state_count};
use super::limits::{MAX_CASES, MAX_VARIABLES};
use super::neighbourhood::{NEIGHBOURHOODS, Neighbourhood, Symmetry};
use super::transitions::{StateSet, Table, Term, Transition, Variable};
use crate::{Message, grouped, message};
use rustc_hash::FxHashMap;

pub fn read(section: &Section) -> Result<Table, Message> {
    let mut settings = Settings::default();
    let mut lines = section.statements().peekable();
    while let Some((number, line)) = lines.next_if(|(_, line)| is_setting(line)) {
        settings.take(number, line).map_err(at_line(number))?;
    }
    let first_other_line = lines.peek().map_or(section.line, |&(number, _)| number);
    let table = settings.empty_table(first_other_line)?;
    let mut reader = TableReader {
        images: table.symmetry.images(table.neighbourhood.offsets.len()).len(),
        table,
        names: FxHashMap::default(),
        cases: 0,
    };
    for (number, line) in lines {
        let outcome = if is_setting(line) {
            settings.check_repeated(number, line)
        } else if let Some((keyword, declaration)) = line.split_once(' ')
            && keyword.eq_ignore_ascii_case("var")
        {
            reader.declare(declaration)
        } else {
            reader.add_transition(number, line)
        };
        outcome.map_err(at_line(number))?;
    }
    Ok(reader.table)
}

/// A remark after a transition may have a colon too.
fn is_setting(line: &str) -> bool {
    let is_key = |key: &str| key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    line.split_once(':').is_some_and(|(key, _)| is_key(key.trim_end()))
}

#[derive(Clone, Default, PartialEq)]
struct Settings<'a> {
    states: Option<u16>,
    neighbourhood: Option<&'static Neighbourhood>,
    /// It can be checked only once the neighbourhood is known.
    symmetry: Option<&'a str>,
    symmetry_line: usize,
}

impl<'a> Settings<'a> {
    fn take(&mut self, number: usize, line: &'a str) -> Result<(), Message> {
        let (key, value) = line.split_once(':').unwrap_or_default();
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "n_states" => self.states = Some(state_count(value)?),
            "neighborhood" | "neighbourhood" => self.neighbourhood = Some(neighbourhood(value)?),
            "symmetries" => {
                self.symmetry = Some(value);
                self.symmetry_line = number;
            }
            _ => {
                return Err(message!(
                    "expected n_states, neighborhood or symmetries, but found {0}",
                    quoted(key)
                ));
            }
        }
        Ok(())
    }

    /// Programs differ on whether a late change applies to the lines above it.
    fn check_repeated(&self, number: usize, line: &'a str) -> Result<(), Message> {
        let mut later = self.clone();
        later.take(number, line)?;
        later.symmetry_line = self.symmetry_line;
        if later != *self {
            return Err(message!("a setting cannot change once the table has begun"));
        }
        Ok(())
    }

    fn empty_table(&self, line: usize) -> Result<Table, Message> {
        let lacks = |key: &str| {
            at_line(line)(message!("the table must begin with a line that sets {0}", key))
        };
        let states = self.states.ok_or_else(|| lacks("n_states"))?;
        let neighbourhood = self.neighbourhood.ok_or_else(|| lacks("neighborhood"))?;
        let name = self.symmetry.ok_or_else(|| lacks("symmetries"))?;
        let Some(symmetry) = Symmetry::named(name, neighbourhood) else {
            return Err(at_line(self.symmetry_line)(message!(
                "{0} is not one of the symmetries of {1}, which are {2}",
                quoted(name),
                neighbourhood.name,
                neighbourhood.symmetries
            )));
        };
        Ok(Table {
            states,
            neighbourhood,
            symmetry,
            variables: Vec::new(),
            transitions: Vec::new(),
        })
    }
}

fn neighbourhood(name: &str) -> Result<&'static Neighbourhood, Message> {
    let found = NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let names = NEIGHBOURHOODS.each_ref().map(|known| known.name).join(", ");
        message!("{0} is not one of the neighbourhoods, which are {1}", quoted(name), names)
    })
}

struct TableReader<'a> {
    table: Table,
    /// A name that is declared again means the later variable from then on.
    names: FxHashMap<&'a str, u16>,
    images: usize,
    cases: usize,
}

impl<'a> TableReader<'a> {
    /// Takes what follows `var`, such as `a={1,2}` or `b=a`. As in Golly, brackets are only separators.
    fn declare(&mut self, declaration: &'a str) -> Result<(), Message> {
        let separators = [' ', '=', ',', '{', '}'];
        let (name, values) =
            declaration.trim_start().split_once(separators).unwrap_or((declaration, ""));
        let items = values.split(separators).filter_map(|item| {
            // A variable's own name may have brackets in it.
            let is_name = self.names.contains_key(item);
            let item = if is_name { item } else { item.trim_matches(['[', ']', '(', ')', ';']) };
            (!item.is_empty()).then_some(item)
        });
        let mut variable = Variable { values: Vec::new(), set: StateSet::default() };
        for item in items {
            let term = self.term(item)?;
            let (states, set) = match &term {
                Term::State(state) => (std::slice::from_ref(state), StateSet::from_iter([*state])),
                Term::Variable(index) => {
                    let other = &self.table.variables[usize::from(*index)];
                    (other.values.as_slice(), other.set)
                }
            };
            let new_states = set.without(variable.set);
            if new_states.is_empty() {
                continue;
            }
            for &state in states.iter().filter(|&&state| new_states.contains(state)) {
                variable.values.push(state);
                variable.set.insert(state);
            }
        }
        if variable.values.is_empty() {
            return Err(message!("the variable {0} has no states", quoted(name)));
        }
        if self.table.variables.len() == MAX_VARIABLES {
            let most = grouped(MAX_VARIABLES as u64);
            return Err(message!("too large: a table may have {0} variables", most));
        }
        self.names.insert(name, self.table.variables.len() as u16);
        self.table.variables.push(variable);
        Ok(())
    }

    fn term(&self, item: &str) -> Result<Term, Message> {
        if let Some(&index) = self.names.get(item) {
            return Ok(Term::Variable(index));
        }
        if !item.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(message!("{0} is neither a state nor a variable", quoted(item)));
        }
        match item.parse() {
            Ok(state) if u16::from(state) < self.table.states => Ok(Term::State(state)),
            _ => Err(message!(
                "there is no state {0}: the table's states end at {1}",
                quoted(item),
                u32::from(self.table.states - 1)
            )),
        }
    }

    /// The cell, its neighbours and the new state, as they are spelt.
    fn items<'line>(&self, line: &'line str) -> Result<Vec<&'line str>, Message> {
        let wanted = self.table.neighbourhood.offsets.len() + 2;
        let digits = leading_digits(line);
        let is_compact = self.table.states <= 10 && digits.len() >= wanted;
        let mut items: Vec<&str> = if is_compact {
            digits.split_inclusive(|_| true).take(wanted + 1).collect()
        } else {
            line.split([' ', ',']).filter(|item| !item.is_empty()).collect()
        };
        // As in Golly, a remark needs no # before it. But a list that only goes on is too long.
        if !is_compact && items.len() >= wanted {
            let is_one_list = !line.contains(',') || line.matches(',').count() + 1 >= items.len();
            if !is_one_list || items[wanted - 1..].iter().any(|item| self.term(item).is_err()) {
                items.truncate(wanted);
                let output = &mut items[wanted - 1];
                if !self.names.contains_key(output) && !leading_digits(output).is_empty() {
                    *output = leading_digits(output);
                }
            }
        }
        if items.len() != wanted {
            return Err(message!(
                "expected {0} items (the cell, its {1} neighbours and the new state), but found {2}",
                wanted,
                wanted - 2,
                quoted(line)
            ));
        }
        Ok(items)
    }

    fn add_transition(&mut self, number: usize, line: &str) -> Result<(), Message> {
        let items = self.items(line)?;
        let mut inputs = items.iter().map(|item| self.term(item)).collect::<Result<Vec<_>, _>>()?;
        let mut repeated = items.clone();
        repeated.retain(|item| items.iter().filter(|&other| other == item).count() > 1);
        repeated.sort_unstable();
        repeated.dedup();
        let bound: Vec<u16> =
            repeated.iter().filter_map(|item| self.names.get(item).copied()).collect();
        let output = inputs.remove(items.len() - 1);
        if let Term::Variable(index) = output
            && !bound.contains(&index)
            && self.table.variables[usize::from(index)].values.len() > 1
        {
            return Err(message!(
                "the new state is the variable {0}, which is not among the line's other items",
                quoted(items[inputs.len()])
            ));
        }
        let transition = Transition { line: number, inputs, output, bound };
        let cases = self.table.bindings(&transition).saturating_mul(self.images);
        self.cases = self.cases.saturating_add(cases);
        if self.cases > MAX_CASES {
            return Err(message!(
                "too large: with its symmetries and bound variables, a table may stand for {0} transitions",
                grouped(MAX_CASES as u64)
            ));
        }
        self.table.transitions.push(transition);
        Ok(())
    }
}
