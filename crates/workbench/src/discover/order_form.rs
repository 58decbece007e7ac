//! What the user asks Discover to find, and the orders that are offered ready-made.

use crate::prelude::*;
use lifeforms_analysis::{Order, SoupSymmetry};

/// The room that is made on each side of a drawing that is held.
const ROOM_AROUND_HELD: u32 = 6;
/// The farthest up that a slanting ship on offer goes. The command line takes any.
const MAX_SLANTING_SHIFT: i64 = 4;

/// Which cells of Play's drawing must be in the pattern as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Nothing,
    LivingCells,
    /// The dead ones of its rectangle too.
    AllCells,
}

impl Hold {
    pub const ALL: [Self; 3] = [Self::Nothing, Self::LivingCells, Self::AllCells];
}

impl Worded for Hold {
    fn message(&self) -> Message {
        match self {
            Self::Nothing => message!("Nothing"),
            Self::LivingCells => message!("My drawing's live cells"),
            Self::AllCells => message!("My drawing, and its gaps"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderForm {
    pub period: u32,
    pub shift: Point,
    pub size: [u32; 2],
    pub symmetry: SoupSymmetry,
    pub hold: Hold,
}

impl OrderForm {
    pub const MAX_PERIOD: u32 = 30;
    pub const MAX_SIDE: u32 = 200;

    /// In Life, each of these is found within seconds.
    pub fn presets() -> Vec<(Message, Self)> {
        let form = |period, [x, y]: [i64; 2], size, symmetry: &str| Self {
            period,
            shift: Point::new(x, y),
            size,
            symmetry: symmetry.parse().unwrap_or_default(),
            hold: Hold::Nothing,
        };
        let still_life = Self { hold: Hold::LivingCells, ..form(1, [0, 0], [20, 20], "C1") };
        vec![
            (message!("A ship a third the speed of light"), form(3, [0, -1], [17, 12], "D2_+1")),
            (message!("A ship half the speed of light"), form(4, [0, -2], [8, 8], "C1")),
            (message!("A ship a quarter the speed of light"), form(4, [0, -1], [26, 8], "C1")),
            (message!("A ship two fifths the speed of light"), form(5, [0, -2], [15, 12], "D2_+1")),
            (message!("A ship that flies diagonally"), form(4, [1, -1], [8, 8], "C1")),
            (message!("An oscillator of period 3"), form(3, [0, 0], [13, 13], "D8_1")),
            (message!("An oscillator of period 4"), form(4, [0, 0], [6, 6], "C1")),
            (message!("An oscillator of period 5"), form(5, [0, 0], [8, 8], "C4_4")),
            (message!("A still life round my drawing"), still_life),
        ]
    }

    /// Which preset this is. One that holds a drawing has whatever size that needs.
    pub fn preset(&self) -> Option<usize> {
        Self::presets().iter().position(|(_, preset)| {
            let size = if self.hold == Hold::Nothing { self.size } else { preset.size };
            *preset == Self { size, ..*self }
        })
    }

    /// The shifts on offer: none, then up, diagonally and at a slant, each from the slowest.
    ///
    /// The chosen one stays while the period is too short for it, as when 12 is typed by way of 1.
    pub fn shifts(&self) -> Vec<Point> {
        let chosen = self.shift.y.unsigned_abs().min(Self::MAX_PERIOD.into()) as i64;
        let distances = || 1..=chosen.max(self.period.into());
        let up = distances().map(|cells| Point::new(0, -cells));
        let diagonal = distances().map(|cells| Point::new(cells, -cells));
        let slanting = (distances().take_while(|&cells| cells <= MAX_SLANTING_SHIFT))
            .flat_map(|cells| (1..cells).map(move |across| Point::new(across, -cells)));
        [Point::default()].into_iter().chain(up).chain(diagonal).chain(slanting).collect()
    }

    pub fn symmetries(&self) -> Vec<SoupSymmetry> {
        let count = if self.hold == Hold::Nothing { usize::MAX } else { 1 };
        SoupSymmetry::all().filter(|&it| Order::allows(it, self.shift)).take(count).collect()
    }

    /// With only choices that are on offer.
    pub(super) fn mended(mut self) -> Self {
        self.period = self.period.clamp(1, Self::MAX_PERIOD);
        self.size = self.size.map(|side| side.clamp(1, Self::MAX_SIDE));
        if !self.shifts().contains(&self.shift) {
            self.shift = Point::default();
        }
        if !self.symmetries().contains(&self.symmetry) {
            self.symmetry = SoupSymmetry::default();
        }
        self
    }

    /// With a box that leaves room round a drawing that is held.
    pub(super) fn with_room_for(mut self, drawing: &Drawing) -> Self {
        if let Some(area) = drawing.area(self.hold) {
            let room =
                |side| u32::try_from(side).unwrap_or(u32::MAX).saturating_add(2 * ROOM_AROUND_HELD);
            self.size = [self.size[0].max(room(area.width)), self.size[1].max(room(area.height))];
        }
        self.mended()
    }

    /// The box. A drawing that is held lies in its middle.
    pub(super) fn area(&self) -> Rect {
        Rect::centred(self.size[0].into(), self.size[1].into())
    }

    pub(super) fn order(&self, rule: &Rule, drawing: &Drawing) -> Result<Order, Message> {
        let Self { period, shift, symmetry, .. } = *self;
        let mut order = Order {
            rule: rule.clone(),
            period,
            shift,
            area: self.area(),
            symmetry,
            held: Vec::new(),
        };
        order.check()?;
        if self.hold == Hold::Nothing {
            return Ok(order);
        }
        let Some(area) = drawing.area(self.hold) else {
            return Err(message!("there is no drawing to hold: draw some cells in Play first"));
        };
        if area.width > order.area.width || area.height > order.area.height {
            return Err(message!("the box is too small for the cells that are held fixed"));
        }
        let offset = Rect::centred(area.width, area.height).corner() - area.corner();
        let cells = area.points().map(|cell| (cell + offset, drawing.cells.state(cell) != 0));
        order.held =
            cells.filter(|&(_, is_alive)| is_alive || self.hold == Hold::AllCells).collect();
        Ok(order)
    }
}

/// The living cells of Play's selection, or of its whole board.
#[derive(Default, PartialEq)]
pub(super) struct Drawing {
    pub cells: Pattern,
    pub selection: Option<Rect>,
}

impl Drawing {
    /// Where cells are held. `None` if none that is alive would be.
    fn area(&self, hold: Hold) -> Option<Rect> {
        let bounds = self.cells.bounds().filter(|_| hold != Hold::Nothing)?;
        let selection = self.selection.filter(|it| hold == Hold::AllCells && it.encloses(bounds));
        Some(selection.unwrap_or(bounds))
    }
}
