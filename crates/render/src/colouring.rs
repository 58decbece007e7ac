//! What colour each square of a lattice has, whatever shape it is then painted in.

use crate::lattice::Lattice;
use crate::samples::Samples;
use crate::{Colour, IconPicture, Palette, REMEMBERED_FRAMES, Scene, Viewport, blend};
use lifeforms_core::{Pattern, Rule, World};
use std::array;
use std::ops::Range;

/// Gives each square a value, which is 0 if it is empty, and each value a colour.
pub struct Colouring<'a> {
    world: &'a World,
    palette: Palette,
    viewport: Viewport,
    /// The frames that ages are told from, latest first, if cells are coloured by age.
    earlier: Option<&'a [Pattern]>,
    pub lattice: Lattice,
    pub colours: [Colour; 256],
}

impl<'a> Colouring<'a> {
    pub fn new(scene: &Scene<'a>, viewport: &Viewport) -> Self {
        let Scene { world, palette, .. } = *scene;
        let lattice = Lattice::new(viewport, world.pattern());
        let earlier = scene.earlier.filter(|_| lattice.level == 0 && world.rule().states() == 2);
        let colours = array::from_fn(|value| match earlier {
            Some(earlier) => aged(&palette, value as u8, earlier.len()),
            None if lattice.level > 0 => distant_colour(&palette, value as u8, world.rule()),
            None => palette.state(value as u8, world.rule()),
        });
        Self { world, palette, viewport: *viewport, earlier, lattice, colours }
    }

    pub fn samples(&self, rows: Range<usize>) -> Samples {
        let (pattern, rule) = (self.world.pattern(), self.world.rule());
        let mut samples = Samples::of(pattern, &self.lattice, rows.clone());
        if self.lattice.level > 0 && rule.states() > 2 {
            let shades = shades_of_a_state(rule);
            let last_state = (rule.states() - 1) as u8;
            samples.combine(&Samples::states_of(pattern, &self.lattice, rows), |density, state| {
                let shade = (u16::from(density) * u16::from(shades) / 256) as u8;
                if state == 0 { 0 } else { 1 + (state.min(last_state) - 1) * shades + shade }
            });
        }
        // Each value becomes a cell's history: bit n is set if it lived n frames ago.
        for (age, frame) in (1..=REMEMBERED_FRAMES).zip(self.earlier.unwrap_or_default()) {
            samples.add_cells(frame, 0, 1 << age);
        }
        samples
    }

    /// The icon that a value is shown as, if it has one and there is room.
    pub fn icon(&self, value: u8) -> Option<IconPicture> {
        let icon = IconPicture::of(value, self.world.rule(), &self.palette, &self.viewport);
        icon.filter(|_| self.earlier.is_none())
    }
}

/// From afar, the values are shared out among the states, and each state's among the densities.
fn shades_of_a_state(rule: &Rule) -> u8 {
    (255 / (rule.states() - 1)) as u8
}

/// The colour of a value where a square holds many cells.
pub fn distant_colour(palette: &Palette, value: u8, rule: &Rule) -> Colour {
    if rule.lenia().is_some() {
        return palette.shade(value);
    }
    let Some(place) = value.checked_sub(1) else { return palette.background };
    let shades = shades_of_a_state(rule);
    let density = 255 * u16::from(place % shades + 1) / u16::from(shades);
    palette.thinned(palette.state(place / shades + 1, rule), density as u8)
}

fn aged(palette: &Palette, history: u8, frames_known: usize) -> Colour {
    let share = |frames: u32| frames as f32 / REMEMBERED_FRAMES as f32;
    match history.trailing_ones() {
        0 => {
            let faded = 0.62 + 0.34 * share(history.trailing_zeros() - 1);
            blend(palette.young, palette.background, faded)
        }
        lived if lived as usize > frames_known => palette.alive,
        lived => blend(palette.young, palette.alive, share(lived - 1)),
    }
}
