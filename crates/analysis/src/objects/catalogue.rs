//! Recognises groups of cells, and remembers the shapes that it has met.

use super::cell::{Cell, bounds, unfolded};
use super::identity::Identity;
use super::names::{AGAR, fills_world};
use super::orbit::{Orbit, orbit};
use super::separate::separate;
use super::stepper::Stepper;
use crate::run::Motion;
use lifeforms_core::{Cancel, Point, Rect, Rule, Topology};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How many cells the remembered shapes may have in all before they are forgotten.
const MAX_REMEMBERED: usize = 200_000;

/// A periodic group of cells, and the objects that it is made of.
pub struct Shape {
    pub orbit: Orbit,
    pub parts: Vec<(Vec<Cell>, Arc<Identity>)>,
}

/// A shape at its place in a world.
pub struct Body {
    pub shape: Arc<Shape>,
    offset: Point,
}

/// One periodic object at its place in a world.
pub struct Piece {
    pub cells: Vec<Cell>,
    pub identity: Arc<Identity>,
    /// Of its cells, taken as one piece even if they straddle a seam.
    pub bounds: Rect,
    /// Holds it throughout a period.
    pub envelope: Rect,
}

impl Piece {
    pub fn motion(&self) -> Motion {
        Motion { period: self.identity.period, displacement: self.identity.displacement }
    }
}

impl Body {
    /// Where some of the shape's cells lie on the grid.
    pub fn place(&self, cells: &[Cell], topology: Topology) -> impl Iterator<Item = Cell> {
        let placed = move |cell: &Cell| Some(cell.at(topology.fold(cell.point() + self.offset)?));
        cells.iter().filter_map(placed)
    }

    /// Where a rectangle of the shape lies, which may be partly beyond a seam.
    pub fn place_rect(&self, rect: Rect) -> Rect {
        rect.translated(self.offset)
    }

    pub fn pieces(&self, topology: Topology) -> impl Iterator<Item = Piece> {
        self.shape.parts.iter().filter_map(move |(part, identity)| {
            Some(Piece {
                cells: self.place(part, topology).collect(),
                identity: identity.clone(),
                bounds: self.place_rect(bounds(part)?),
                envelope: self.place_rect(self.shape.orbit.envelope),
            })
        })
    }

    pub fn motion(&self) -> Motion {
        self.shape.orbit.motion
    }

    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.shape.parts.iter().map(|(_, identity)| &**identity)
    }
}

pub struct Catalogue {
    pub stepper: Stepper,
    /// By the time in the rule's period, then by cells with the first at the origin.
    shapes: [FxHashMap<Vec<Cell>, Arc<Shape>>; 2],
    remembered: usize,
}

impl Catalogue {
    /// `None` if objects cannot be told apart under the rule.
    pub fn new(rule: &Rule) -> Option<Self> {
        Some(Self { stepper: Stepper::new(rule)?, shapes: Default::default(), remembered: 0 })
    }

    /// What these cells repeat as when left alone, if that shows within `limit` generations.
    pub fn recognise(
        &mut self,
        mut cells: Vec<Cell>,
        topology: Topology,
        generation: u64,
        limit: u64,
        cancel: &Cancel,
    ) -> Option<Body> {
        let time = self.stepper.time_at(generation);
        if topology.is_infinite() {
            return self.in_plane(unfolded(topology, cells), time, limit, cancel);
        }
        let free = self.in_plane(unfolded(topology, cells.clone()), time, limit, cancel);
        let free = free.filter(|body| {
            let Orbit { phase, envelope, .. } = &body.shape.orbit;
            phase.len() >= cells.len() && has_room(topology, body.place_rect(*envelope))
        });
        free.or_else(|| {
            cells.sort_unstable();
            let orbit = orbit(&self.stepper, topology, &cells, time, limit, cancel)?;
            let mut identity = Identity::uncoded(&self.stepper.rule, orbit.motion);
            if fills_world(topology, cells.iter().map(|cell| cell.point())) {
                identity.name = Some(AGAR);
            }
            let parts = vec![(orbit.phase.clone(), Arc::new(identity))];
            Some(Body { shape: Arc::new(Shape { orbit, parts }), offset: Point::default() })
        })
    }

    fn in_plane(
        &mut self,
        mut cells: Vec<Cell>,
        time: u64,
        limit: u64,
        cancel: &Cancel,
    ) -> Option<Body> {
        let offset = cells.first()?.point();
        for cell in &mut cells {
            *cell = cell.moved(-offset);
        }
        if let Some(shape) = self.shapes[time as usize].get(&cells) {
            // Keeping to the limit here too makes the answer the same whatever has been met before.
            return (shape.orbit.found_after <= limit)
                .then(|| Body { shape: shape.clone(), offset });
        }
        let shape = Arc::new(self.shape_of(&cells, time, limit, cancel)?);
        self.remembered += cells.len() + shape.orbit.phase.len();
        if self.remembered > MAX_REMEMBERED {
            self.shapes = Default::default();
            self.remembered = 0;
        }
        self.shapes[time as usize].insert(cells, shape.clone());
        Some(Body { shape, offset })
    }

    fn shape_of(&self, cells: &[Cell], time: u64, limit: u64, cancel: &Cancel) -> Option<Shape> {
        let stepper = &self.stepper;
        let orbit_of =
            |cells: &[Cell]| orbit(stepper, Topology::INFINITE, cells, time, limit, cancel);
        let whole = orbit_of(cells)?;
        // Sparks may be missing, but cells that are not on the cycle make this a predecessor of it.
        if cells.iter().any(|cell| whole.phase.binary_search(cell).is_err()) {
            return None;
        }
        let parts = separate(stepper, &whole.phase, time, whole.motion.period, cancel)?;
        let is_single = parts.len() == 1;
        let identified = |part: Vec<Cell>| {
            let motion = if is_single { whole.motion } else { orbit_of(&part)?.motion };
            let identity = Identity::of(stepper, &part, time, motion, cancel);
            cancel.check().ok()?;
            Some((part, Arc::new(identity)))
        };
        let parts = parts.into_iter().map(identified).collect::<Option<_>>()?;
        Some(Shape { orbit: whole, parts })
    }
}

/// Whether an object that stays within `envelope` meets neither a dead edge nor its own image.
fn has_room(topology: Topology, envelope: Rect) -> bool {
    let area = topology.area();
    if topology.wraps() {
        envelope.width + 2 <= area.width && envelope.height + 2 <= area.height
    } else {
        area.encloses(envelope)
    }
}
