//! Cells that hover over the board until they are put down.

use super::reshaping;
use crate::lenia::Resampling;
use lifeforms_analysis::Budget;
use lifeforms_core::{
    Message, Pattern, Point, Rect, Rule, Symmetry, Topology, Worded, World, check_turn, message,
    turned,
};

/// Cells are turned by an angle while the user waits, so their rectangle is limited.
const MAX_ROTATED_SIDE: i64 = 512;
/// How many of its other ages a ghost remembers.
const MAX_MOMENTS: usize = 100;

#[derive(Clone)]
pub struct Ghost {
    /// With the middle of `frame` at the origin, until it is advanced.
    cells: Pattern,
    frame: Rect,
    /// The cell that the origin is over.
    pub at: Point,
    /// By how many generations it has been advanced, less those that it has been rewound.
    pub age: i64,
    /// Whether it stays where it is as the pointer moves, as it does during a sweep.
    pub is_pinned: bool,
    /// What it was before each time it was advanced or rewound, latest last.
    moments: Vec<Moment>,
    rotation: Option<Rotation>,
}

/// A ghost at another age, to which it can return exactly: even a reaction, and even its marks.
#[derive(Clone)]
struct Moment {
    age: i64,
    cells: Pattern,
    frame: Rect,
    rotation: Option<Rotation>,
    /// The game by which it went on from there.
    rule: Rule,
}

/// What a ghost of Lenia's was before it was turned by an angle. Each turn starts from that, since
/// turning the last turn's cells would blur them away.
#[derive(Clone)]
struct Rotation {
    cells: Pattern,
    frame: Rect,
    /// Clockwise, from 1 to 359.
    degrees: i32,
}

/// Selected cells, apart from all the others.
#[derive(Clone)]
pub struct Floating {
    pub ghost: Ghost,
    pub beneath: Pattern,
    /// All that is beneath as a ghost of its own, once it has been advanced or rewound.
    pub rest: Option<Ghost>,
}

/// What becomes of the cells that a ghost is placed on. Only Copy lets a mark replace a living cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// They stay, unless it has a cell there.
    #[default]
    Or,
    /// All in its rectangle go.
    Copy,
    /// Where both have a cell, neither stays.
    Xor,
}

impl Worded for PasteMode {
    fn message(&self) -> Message {
        match self {
            Self::Or => message!("What you place is added to what is there."),
            Self::Copy => message!("What you place replaces all that is in its rectangle."),
            Self::Xor => {
                message!("What you place empties the cells that it lands on, and fills the others.")
            }
        }
    }
}

impl Ghost {
    /// The cells of an area, hovering where they lie.
    pub(crate) fn lifted(pattern: &Pattern, area: Rect) -> Self {
        let at = area.centre();
        Self {
            cells: pattern.cropped(area).translated(-at),
            frame: area.translated(-at),
            at,
            age: 0,
            is_pinned: false,
            moments: Vec::new(),
            rotation: None,
        }
    }

    pub fn area(&self) -> Rect {
        self.frame.translated(self.at)
    }

    /// The cells where they hover.
    pub fn cells(&self) -> Pattern {
        self.cells.translated(self.at)
    }

    /// Whether it is a copy of another that has at most been moved.
    pub(super) fn has_shape_of(&self, other: &Self) -> bool {
        self.cells.is_copy_of(&other.cells)
    }

    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        self.area() == other.area() && self.cells.is_copy_of(&other.cells)
    }

    /// Moves its middle to a cell, going round a round world and stopping at any other edge.
    ///
    /// Where odd and even cells differ, it goes to the nearest cell that leaves it what it is.
    pub(crate) fn move_to(&mut self, cell: Point, world: &World) {
        let (topology, rule) = (world.topology(), world.rule());
        let across_seam = |cell| topology.resolve(cell).filter(|_| !topology.is_twisted());
        let wanted = across_seam(cell).unwrap_or(topology.area().nearest(cell));
        let misfit = rule.parity_of(wanted - self.at);
        let lowest = topology.area().corner();
        let nearest = |wanted: i64, misfit: i64, lowest: i64| {
            if wanted > lowest { wanted - misfit } else { wanted + misfit }
        };
        self.at.x = nearest(wanted.x, misfit.x, lowest.x);
        self.at.y = nearest(wanted.y, misfit.y, lowest.y);
    }

    pub(crate) fn turn(&mut self, symmetry: Symmetry, rule: &Rule) -> Result<(), Message> {
        check_turn(rule, &self.cells)?;
        if let Some(rotation) = &mut self.rotation {
            rotation.cells = rotation.cells.transformed(symmetry);
            rotation.frame = symmetry.apply_to_rect(rotation.frame);
            if symmetry.transpose ^ symmetry.negate_x ^ symmetry.negate_y {
                rotation.degrees = 360 - rotation.degrees;
            }
            return self.rotate(0);
        }
        let (cells, area) = turned(rule, &self.cells(), self.area(), symmetry);
        *self = Self { age: self.age, is_pinned: self.is_pinned, ..Self::lifted(&cells, area) };
        Ok(())
    }

    /// Turns Lenia's cells clockwise by some degrees.
    pub(crate) fn rotate(&mut self, degrees: i32) -> Result<(), Message> {
        let unturned = || Rotation { cells: self.cells.clone(), frame: self.frame, degrees: 0 };
        let mut rotation = self.rotation.clone().unwrap_or_else(unturned);
        if rotation.frame.width.max(rotation.frame.height) > MAX_ROTATED_SIDE {
            return Err(message!(
                "No more than {0} × {0} cells can be turned by an angle at once.",
                MAX_ROTATED_SIDE.unsigned_abs()
            ));
        }
        rotation.degrees = (rotation.degrees + degrees % 360).rem_euclid(360);
        self.cells = Resampling::turning(rotation.degrees.into()).apply(&rotation.cells);
        self.frame = self.cells.bounds().filter(|_| rotation.degrees > 0).unwrap_or(rotation.frame);
        self.rotation = (rotation.degrees > 0).then_some(rotation);
        self.moments.clear();
        Ok(())
    }

    /// By how many degrees it has been turned clockwise, if by an angle.
    pub fn degrees(&self) -> Option<i32> {
        self.rotation.as_ref().map(|rotation| rotation.degrees)
    }

    /// Whether it has been advanced, and remembers what it was.
    pub(crate) fn has_past(&self) -> bool {
        self.moments.last().is_some_and(|moment| moment.age < self.age)
    }

    /// Runs it on or back by itself, by the game of a world and in step with that world.
    ///
    /// It runs in the plane, unless it covers the whole grid. It may give a remark for the user.
    pub fn advance(
        &mut self,
        generations: i64,
        world: &World,
        budget: Budget,
    ) -> Result<Option<Message>, Message> {
        let wanted = self.age.saturating_add(generations);
        let mut ghost = self.clone();
        ghost.return_toward(wanted, world.rule());
        let mut remark = None;
        if ghost.age != wanted {
            let covers_grid = ghost.area() == world.topology().area();
            let alone = if covers_grid {
                world.with_pattern(&ghost.cells())
            } else {
                ghost.alone_in(world)
            };
            let cells;
            (cells, remark) = reshaping::retimed(&alone, wanted - ghost.age, budget)?;
            let cells = cells.translated(-ghost.at);
            let frame = cells.bounds().filter(|_| !covers_grid).unwrap_or(ghost.frame);
            let was_whole = !covers_grid && ghost.fits(world.topology());
            let is_rewound = wanted < ghost.age;
            ghost.moments.push(Moment {
                age: std::mem::replace(&mut ghost.age, wanted),
                cells: std::mem::replace(&mut ghost.cells, cells),
                frame: std::mem::replace(&mut ghost.frame, frame),
                rotation: ghost.rotation.take(),
                rule: world.rule().clone(),
            });
            ghost.carry_across_seams(world.topology());
            if is_rewound && was_whole && !ghost.fits(world.topology()) {
                return Err(message!(
                    "These cells cannot go back so far: some would not fit in this world."
                ));
            }
            if ghost.moments.len() > MAX_MOMENTS {
                // The first stays, since any between can be worked out again from that.
                ghost.moments.remove(1);
            }
        }
        *self = ghost;
        Ok(remark)
    }

    /// Brings it into a round world that it has flown out of, by however many laps.
    fn carry_across_seams(&mut self, topology: Topology) {
        let centre = self.area().centre();
        let folded = topology.resolve(centre).filter(|_| !topology.is_twisted());
        if let Some(folded) = folded.filter(|&folded| folded != centre) {
            self.cells = self.cells.translated(folded - centre);
            self.frame = self.frame.translated(folded - centre);
        }
    }

    /// Whether all of its cells would land in a world.
    fn fits(&self, topology: Topology) -> bool {
        topology.is_infinite() || self.laid_on(topology).population() == self.population()
    }

    /// Takes back its latest moves in time, for as long as an age lies that way.
    fn return_toward(&mut self, wanted: i64, rule: &Rule) {
        while let Some(moment) = self
            .moments
            .pop_if(|it| it.rule == *rule && it.age.cmp(&self.age) == wanted.cmp(&self.age))
        {
            Moment {
                age: self.age,
                cells: self.cells,
                frame: self.frame,
                rotation: self.rotation,
                ..
            } = moment;
        }
    }

    /// Its cells in the infinite plane, with the game and the generation of a world.
    pub(crate) fn alone_in(&self, world: &World) -> World {
        World::new(&self.cells(), world.rule().clone(), Topology::INFINITE)
            .at_generation(world.generation())
    }

    /// The cells of a world once it has been placed there.
    pub(crate) fn placed_on(&self, world: &World, mode: PasteMode) -> Pattern {
        let laid = self.laid_on(world.topology()).limited_to(world.rule().states());
        if mode == PasteMode::Copy {
            return world.cells_outside(self.area()).overlaid(&laid);
        }
        let (beneath, laid) = if world.rule().has_marks() {
            (
                without_covered_marks(world.pattern(), &laid),
                without_covered_marks(&laid, world.pattern()),
            )
        } else {
            (world.pattern().clone(), laid)
        };
        if mode == PasteMode::Xor {
            beneath.without(&laid).overlaid(&laid.without(&beneath))
        } else {
            beneath.overlaid(&laid)
        }
    }

    /// The cells as they would land: across the seams of a round world, and cut off at other edges.
    pub(crate) fn laid_on(&self, topology: Topology) -> Pattern {
        let mut laid = Pattern::default();
        for (piece, offset) in topology.pieces_of(self.area()) {
            laid = laid.overlaid(&self.cells.translated(self.at + offset).cropped(piece));
        }
        laid
    }
}

/// Cells of History or Super, without those that are only marks where `others` has living cells.
fn without_covered_marks(cells: &Pattern, others: &Pattern) -> Pattern {
    cells.without(&others.odd_cells().without(&cells.odd_cells()))
}
