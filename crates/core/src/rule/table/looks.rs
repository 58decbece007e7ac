//! Reads `@COLORS`, `@NAMES` and `@ICONS`.
//!
//! A fault in these does not stop a rule from running. The line or the icon is left out.

use super::file::{RuleFile, Section, at_line, quoted};
use super::xpm;
use crate::rule::{Definition, Icon, IconPixel, StateColour};
use crate::{Message, Worded, message, shortened};
use std::sync::Arc;

type Colour = [u8; 3];

#[derive(Default)]
pub struct Looks {
    /// These two have a place for each state.
    colours: Vec<Option<Colour>>,
    names: Vec<Option<String>>,
    /// From state 1 on. The last stands for the rest.
    icons: Vec<Icon>,
    /// The first thing that was left out, with its line.
    pub flaw: Option<Message>,
}

impl Looks {
    pub fn read(file: &RuleFile, states: u16) -> Self {
        let mut looks = Self {
            colours: vec![None; states.into()],
            names: vec![None; states.into()],
            ..Self::default()
        };
        if let Some(section) = file.section("@ICONS") {
            match icons(section) {
                Ok(icons) => looks.icons = icons,
                Err(flaw) => looks.flaw = Some(flaw),
            }
        }
        if let Some(section) = file.section("@COLORS") {
            looks.read_colours(section);
        }
        if let Some(section) = file.section("@NAMES") {
            looks.read_names(section);
        }
        looks
    }

    fn read_colours(&mut self, section: &Section) {
        for (number, line) in section.statements() {
            let words = line.split([' ', ',']).filter(|word| !word.is_empty());
            let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).take(6).collect();
            match numbers[..] {
                [r, g, b, last_r, last_g, last_b] => {
                    let states = self.colours.len();
                    for (state, colour) in self.colours.iter_mut().enumerate().skip(1) {
                        *colour = Some(blend([r, g, b], [last_r, last_g, last_b], state, states));
                    }
                }
                [state, r, g, b, ..] => {
                    if let Some(colour) = self.colours.get_mut(usize::from(state)) {
                        *colour = Some([r, g, b]);
                    }
                }
                [] => {}
                _ => {
                    let cause = message!(
                        "expected a state and three numbers up to 255, but found {0}",
                        quoted(line)
                    );
                    self.flaw.get_or_insert(at_line(number)(cause));
                }
            }
        }
    }

    fn read_names(&mut self, section: &Section) {
        for (_, line) in section.lines() {
            if let Some((state, name)) = line.split_once(' ')
                && let Ok(state) = state.parse::<usize>()
                && let Some(slot) = self.names.get_mut(state)
            {
                *slot = Some(shortened(name.trim()));
            }
        }
    }

    pub fn name(&self, state: u8) -> Option<Message> {
        self.names.get(usize::from(state))?.as_ref().map(Worded::message)
    }

    /// A state that has only a coloured icon takes that icon's average.
    fn colour(&self, state: u8) -> Option<StateColour> {
        let given = *self.colours.get(usize::from(state))?;
        given.or_else(|| average_colour(self.icon(state)?)).map(StateColour::Fixed)
    }

    pub fn icon(&self, state: u8) -> Option<&Icon> {
        self.icons.get(usize::from(state.checked_sub(1)?)).or(self.icons.last())
    }
}

impl Definition {
    /// The same with a file's colours, names and icons, as far as it gives any.
    pub(super) fn with_looks(mut self, looks: Arc<Looks>) -> Self {
        for (state, colour) in (1..=u8::MAX).zip(&mut self.colours) {
            *colour = looks.colour(state).unwrap_or(*colour);
        }
        Self { looks, ..self }
    }
}

/// A state's colour in a gradient from state 1 to the last.
fn blend(first: Colour, last: Colour, state: usize, states: usize) -> Colour {
    let steps = (states - 2).max(1);
    let step = state.saturating_sub(1).min(steps);
    [0, 1, 2].map(|channel| {
        let sum = usize::from(first[channel]) * (steps - step) + usize::from(last[channel]) * step;
        (sum / steps) as u8
    })
}

fn average_colour(icon: &Icon) -> Option<Colour> {
    let mut sums = [0; 3];
    let mut count = 0;
    for pixel in &icon.pixels {
        if let IconPixel::Fixed(colour) = pixel {
            sums = [0, 1, 2].map(|channel| sums[channel] + usize::from(colour[channel]));
            count += 1;
        }
    }
    (count > 0).then(|| sums.map(|sum| (sum / count) as u8))
}

fn icons(section: &Section) -> Result<Vec<Icon>, Message> {
    let first_word = section.statements().next().map(|(_, line)| line);
    match first_word.and_then(Icon::stock) {
        Some(icon) => Ok(vec![icon]),
        None => xpm::largest_icons(section),
    }
}
