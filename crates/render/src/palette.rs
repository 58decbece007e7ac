//! The colours of the board.

use lifeforms_core::Rule;
use lifeforms_core::rule::StateColour;
use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// Red, green and blue.
pub type Colour = [u8; 3];

const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// The colour `share` of the way from one to another.
#[inline]
pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    // Adding a half rounds as `round` does, which on x86-64 is a slow call into the maths library.
    let part =
        |i: usize| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share + 0.5) as u8;
    [part(0), part(1), part(2)]
}

/// The palettes to choose from. Each has a light and a dark form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PaletteName {
    /// Blue.
    #[default]
    Ocean,
    /// Green.
    Meadow,
    /// Red and orange.
    Ember,
    /// Black and white.
    Ink,
    /// Blue and orange.
    ColourBlind,
}

impl FromStr for PaletteName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = Self::deserialize(text.to_lowercase().into_deserializer());
        name.map_err(|error: value::Error| error.to_string().replace("variant", "palette"))
    }
}

impl PaletteName {
    /// In the order that they are offered.
    pub const ALL: [Self; 5] =
        [Self::Ocean, Self::Meadow, Self::Ember, Self::Ink, Self::ColourBlind];

    /// The colours, on a dark background or a light one.
    pub fn palette(self, dark: bool) -> Palette {
        // Background, alive, young, fading.
        let [background, alive, young, fading] = match (self, dark) {
            (Self::Ocean, false) => [0xfcfdff, 0x14508c, 0x12a5b8, 0xe8853a],
            (Self::Ocean, true) => [0x0e1621, 0x62c4f5, 0xe4fbff, 0xe8853a],
            (Self::Meadow, false) => [0xfbfcf4, 0x23622f, 0x7db61c, 0xc98a2b],
            (Self::Meadow, true) => [0x0f1a13, 0x6fd47c, 0xeaffb0, 0xc98a2b],
            (Self::Ember, false) => [0xfffaf3, 0x9c2a12, 0xf09018, 0x7a5cc4],
            (Self::Ember, true) => [0x1b1210, 0xff8f3f, 0xffefad, 0x9a6fe0],
            (Self::Ink, false) => [0xffffff, 0x000000, 0x6a6a6a, 0x909090],
            (Self::Ink, true) => [0x000000, 0xffffff, 0xa8a8a8, 0x808080],
            // Okabe and Ito's blue and orange, which stay apart under every common colour blindness.
            (Self::ColourBlind, false) => [0xffffff, 0x0072b2, 0x000000, 0xe69f00],
            (Self::ColourBlind, true) => [0x101010, 0x56b4e9, 0xffffff, 0xe69f00],
        }
        .map(rgb);
        let (born, dying) = match (self, dark) {
            (Self::ColourBlind, _) => (0x009e73, 0xe69f00),
            (_, false) => (0x0c9a4a, 0xff6a5c),
            (_, true) => (0x4ade80, 0xc81e3c),
        };
        let contrast = if dark { [255; 3] } else { [0; 3] };
        Palette {
            background,
            outside: blend(background, contrast, if dark { 0.09 } else { 0.1 }),
            grid: blend(background, blend(alive, contrast, 0.5), 0.09),
            edge: blend(background, contrast, 0.4),
            alive,
            young,
            fading,
            born: rgb(born),
            dying: rgb(dying),
            accent: rgb(if dark { 0xf0a6ff } else { 0xb02ec9 }),
            shades: self.shades(dark),
        }
    }

    /// Each is farther in lightness from the background than the last, so none needs colour vision.
    fn shades(self, dark: bool) -> [Colour; 4] {
        match (self, dark) {
            (Self::Ocean, false) => [0xa9e7e0, 0x30aed0, 0x2554b8, 0x26105c],
            (Self::Ocean, true) => [0x1d3a8f, 0x1f96d4, 0x68e6c8, 0xfff7bd],
            (Self::Meadow, false) => [0xd3eb96, 0x6cbd66, 0x177c5e, 0x0a2e3c],
            (Self::Meadow, true) => [0x13503f, 0x299c58, 0xa2da48, 0xfdffc8],
            (Self::Ember, false) => [0xfdd685, 0xf5863a, 0xbf2b50, 0x390e59],
            (Self::Ember, true) => [0x58187f, 0xc53c5b, 0xf9931f, 0xfcf8b4],
            (Self::Ink, false) => [0xcccccc, 0x8a8a8a, 0x424242, 0x000000],
            (Self::Ink, true) => [0x383838, 0x7c7c7c, 0xc0c0c0, 0xffffff],
            (Self::ColourBlind, false) => [0xb5dcf5, 0x56b4e9, 0x0066a6, 0x001a33],
            (Self::ColourBlind, true) => [0x0b3f70, 0x2a86c8, 0xe6b450, 0xfff6d8],
        }
        .map(rgb)
    }
}

/// Every colour of a picture, apart from those that a rule brings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Dead cells.
    pub background: Colour,
    /// Beyond the world's edge.
    pub outside: Colour,
    /// Grid lines.
    pub grid: Colour,
    /// The line round the world.
    pub edge: Colour,
    /// Living cells.
    pub alive: Colour,
    /// A newborn cell, when colouring by age.
    pub young: Colour,
    /// The first of a Generations rule's fading states.
    pub fading: Colour,
    /// The dot on a cell that is about to be born.
    pub born: Colour,
    /// The cross on a cell that is about to die.
    pub dying: Colour,
    /// Selections, ghosts and highlights.
    pub accent: Colour,
    /// The colours that Lenia's states pass through, from the background to a full cell.
    pub shades: [Colour; 4],
}

impl Palette {
    /// The colour of one of Lenia's states.
    pub fn shade(&self, state: u8) -> Colour {
        // The first step is short, because a creature's faint tail is much of its shape.
        const STOPS: [u8; 5] = [0, 36, 100, 176, 255];
        let step = STOPS[1..].partition_point(|&stop| stop < state);
        let from = if step == 0 { self.background } else { self.shades[step - 1] };
        let share = f32::from(state - STOPS[step]) / f32::from(STOPS[step + 1] - STOPS[step]);
        blend(from, self.shades[step], share)
    }

    /// The colour of a state. One that the rule lacks is drawn as empty.
    pub fn state(&self, state: u8, rule: &Rule) -> Colour {
        if state == 0 || u16::from(state) >= rule.states() {
            return self.background;
        }
        if rule.lenia().is_some() {
            return self.shade(state);
        }
        match rule.definition().state_colour(state) {
            StateColour::Alive => self.alive,
            StateColour::Fading { age, ages } => {
                blend(self.fading, self.background, 0.85 * f32::from(age) / f32::from(ages))
            }
            StateColour::Wheel { place, places } => {
                self.on_wheel(f32::from(place) / f32::from(places))
            }
            StateColour::Fixed(colour) => self.legible(colour),
        }
    }

    /// The colour so far round a ring that leaves the background by blue and comes back by orange.
    ///
    /// It is furthest from the background's brightness half way, so no step stands out as a seam.
    fn on_wheel(&self, share: f32) -> Colour {
        let between = if brightness(self.background) < 0.5 {
            [0x3a3aa0, 0x2f9be0, 0xeef6dc, 0xf7a03c, 0xa82858]
        } else {
            [0x8fd3ee, 0x3b7dd8, 0x35236e, 0xcc3a6e, 0xf9b058]
        };
        let stop = |index: usize| {
            between.get(index.wrapping_sub(1)).map_or(self.background, |&it| rgb(it))
        };
        let along = share * (between.len() + 1) as f32;
        blend(stop(along as usize), stop(along as usize + 1), along.fract())
    }

    /// A rule's own colour, which was chosen for a nearly black background, made to show on ours.
    ///
    /// The hue stays, and so does whether the colour stands out or is quiet.
    pub(crate) fn legible(&self, colour: Colour) -> Colour {
        if brightness(self.background) < 0.5 {
            lightened(colour)
        } else {
            paled(dimmed(with_opposite_lightness(colour)), faintness(colour))
        }
    }

    /// The line round a world of hexagons or triangles.
    pub(crate) fn wall(&self, wraps: bool) -> Colour {
        if wraps { blend(self.edge, self.alive, 0.5) } else { self.edge }
    }

    /// What lies between hexagons or triangles.
    pub(crate) fn seam(&self, grid_lines: bool) -> Colour {
        if grid_lines { self.grid } else { self.background }
    }

    /// A colour as a square with a density from 1 to 255 shows it. Even one cell stays easy to see.
    pub(crate) fn thinned(&self, colour: Colour, density: u8) -> Colour {
        blend(self.background, colour, 0.55 + 0.45 * (f32::from(density) / 192.0).min(1.0))
    }
}

/// As the eye sees it, from 0 to 1.
pub fn brightness(colour: Colour) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255.0
}

/// Below this brightness a colour is clear on white, and above it on black.
const MIDDLE_BRIGHTNESS: f32 = 0.4;

/// Moves a dark colour toward white.
fn lightened(colour: Colour) -> Colour {
    let given = brightness(colour).min(MIDDLE_BRIGHTNESS);
    blend(colour, [255; 3], 0.6 * (MIDDLE_BRIGHTNESS - given) / (1.0 - given))
}

/// Swaps white with black and pale with deep, so that what stood out still does. Pure hues stay.
fn with_opposite_lightness(colour: Colour) -> Colour {
    let [red, green, blue] = colour;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    colour.map(|part| (part - least) + (255 - most))
}

/// Moves a bright colour toward black, and yellow toward gold rather than olive.
fn dimmed(colour: Colour) -> Colour {
    let given = brightness(colour).max(MIDDLE_BRIGHTNESS);
    let [red, green, blue] = blend(colour, [0; 3], 0.5 * (given - MIDDLE_BRIGHTNESS) / given);
    let yellowness = red.min(green).saturating_sub(blue);
    [red.saturating_add(yellowness / 5), green, blue]
}

/// How nearly a colour is lost on black, from 0 to 1. Trails have such colours, and pure blue is not one.
fn faintness(colour: Colour) -> f32 {
    let [red, green, blue] = colour;
    let weakness = (f32::from(255 - red.max(green).max(blue)) / 96.0).min(1.0);
    weakness * (1.0 - brightness(colour) / 0.2).max(0.0)
}

/// Moves a colour some share of the way to the palest that is still clear on white.
fn paled(colour: Colour, share: f32) -> Colour {
    const PALEST: f32 = 0.8;
    let given = brightness(colour).min(PALEST);
    blend(colour, [255; 3], share * (PALEST - given) / (1.0 - given))
}
