//! The size of a world and how its edges join.

mod suffix;

use super::{COORDINATE_LIMIT, Point, Rect};
use crate::{Message, Worded};

/// The longest finite side of a world.
pub const MAX_SIDE: u32 = 65_536;

/// The shape of a world: the infinite plane, or a grid such as `T100,100`.
///
/// It parses from and prints as Golly's grid suffix without the colon.
/// The infinite plane is the default, and prints as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    /// Zero makes an axis infinite; only flat and unshifted round worlds may have one.
    width: u32,
    height: u32,
    edges: Edges,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Edges {
    #[default]
    Flat,
    /// `shift.x` applies on crossing the bottom, `shift.y` on crossing the right. One is zero.
    Torus {
        shift: Point,
    },
    Klein {
        mirrors_x: bool,
        shifted: bool,
    },
    CrossSurface,
    Sphere,
}

/// The kind of a topology, whatever its size and shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Has dead cells beyond at least one pair of edges.
    Flat,
    /// Opposite edges are joined.
    Torus,
    /// Opposite edges are joined, one pair with a twist.
    KleinBottle,
    /// Opposite edges are joined, both pairs with a twist.
    CrossSurface,
    /// The top edge is joined to the left, and the bottom to the right.
    Sphere,
    /// Infinite in both directions.
    Plane,
}

/// Why a grid suffix or a world size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TopologyError(Message);

impl Worded for TopologyError {
    fn message(&self) -> Message {
        self.0.clone()
    }
}

impl Topology {
    /// The infinite plane.
    pub const INFINITE: Self = Self { width: 0, height: 0, edges: Edges::Flat };
    /// The round board that the program starts with.
    pub const CLASSIC: Self =
        Self { width: 100, height: 100, edges: Edges::Torus { shift: Point { x: 0, y: 0 } } };

    /// A flat or round world. A side of zero is infinite, and a long one is cut to `MAX_SIDE`.
    pub fn sized(width: u32, height: u32, wrap: bool) -> Self {
        let wrap = wrap && (width, height) != (0, 0);
        Self {
            width: width.min(MAX_SIDE),
            height: height.min(MAX_SIDE),
            edges: if wrap { Edges::Torus { shift: Point::default() } } else { Edges::Flat },
        }
    }

    /// An unshifted world. A side of zero is infinite, and the plane ignores both sides.
    ///
    /// A Klein bottle's left and right edges are the mirrored pair.
    pub fn of(surface: Surface, width: u32, height: u32) -> Result<Self, TopologyError> {
        let letter = match surface {
            Surface::Flat => 'P',
            Surface::Torus => 'T',
            Surface::KleinBottle => 'K',
            Surface::CrossSurface => 'C',
            Surface::Sphere => 'S',
            Surface::Plane => return Ok(Self::INFINITE),
        };
        // The parser is the one place that knows which sizes a surface allows.
        format!("{letter}{width},{height}").parse()
    }

    /// What kind of world this is.
    pub fn surface(self) -> Surface {
        match self.edges {
            Edges::Flat if self.is_infinite() => Surface::Plane,
            Edges::Flat => Surface::Flat,
            Edges::Torus { .. } => Surface::Torus,
            Edges::Klein { .. } => Surface::KleinBottle,
            Edges::CrossSurface => Surface::CrossSurface,
            Edges::Sphere => Surface::Sphere,
        }
    }

    /// Whether this is a round world with no shift. One of its sides may be infinite.
    pub fn is_plain_torus(self) -> bool {
        self.edges == Edges::Torus { shift: Point::default() }
    }

    /// Width and height, with zero for an infinite axis.
    pub fn size(self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The same size, flat or plainly round.
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self::sized(self.width, self.height, wrap)
    }

    /// Whether this is the infinite plane.
    #[inline]
    pub fn is_infinite(self) -> bool {
        self == Self::INFINITE
    }

    /// Whether both axes are finite.
    pub fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// Whether any edges are joined.
    #[inline]
    pub fn wraps(self) -> bool {
        self.edges != Edges::Flat
    }

    /// Whether crossing an edge mirrors or turns what crosses it.
    #[inline]
    pub fn is_twisted(self) -> bool {
        !matches!(self.edges, Edges::Flat | Edges::Torus { .. })
    }

    /// The world's cells. An infinite axis reaches to the coordinate limit.
    #[inline]
    pub fn area(self) -> Rect {
        let length = |side: u32| if side == 0 { 2 * COORDINATE_LIMIT } else { i64::from(side) };
        Rect::centred(length(self.width), length(self.height))
    }

    /// The parts of the world that an area covers, each with the move that brings it there.
    ///
    /// The area carries on across the seams of a round world, and is cut off at any other edge.
    /// Its middle must be in the world, and whatever lies over half a world from that is left out.
    pub fn pieces_of(self, area: Rect) -> Vec<(Rect, Point)> {
        let world = self.area();
        let (shift, laps) = match self.edges {
            // A shifted row of copies can reach two widths along.
            Edges::Torus { shift } => (shift, 5),
            _ => (Point::default(), 1),
        };
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let near = Rect::centred(world.width, world.height).translated(area.centre());
        let area = if laps == 1 { Some(area) } else { area.intersection(near) };
        let piece = |Point { x, y }| {
            let offset = Point::new(y * shift.x - x * width, x * shift.y - y * height);
            Some((area?.translated(offset).intersection(world)?, offset))
        };
        let along = |side: i64| if side == 0 { 1 } else { laps };
        Rect::centred(along(width), along(height)).points().filter_map(piece).collect()
    }

    /// The cell of the world that is seen at `point`, or `None` past a dead edge.
    ///
    /// In a twisted world this is only meaningful up to one cell beyond the edge.
    #[inline]
    pub fn resolve(self, point: Point) -> Option<Point> {
        let area = self.area();
        if area.contains(point) {
            return Some(point);
        }
        let (width, height) = (area.width, area.height);
        let Point { x, y } = point - area.corner();
        let (laps_x, laps_y) = (x.div_euclid(width), y.div_euclid(height));
        if (self.width == 0 && laps_x != 0) || (self.height == 0 && laps_y != 0) {
            return None;
        }
        let mirrored = |value: i64, length: i64, crossed: bool| {
            if crossed { length - 1 - value } else { value }
        };
        let (x, y) = match self.edges {
            Edges::Flat => return None,
            Edges::Torus { shift } => (x + laps_y * shift.x, y + laps_x * shift.y),
            Edges::Klein { mirrors_x, shifted } => (
                mirrored(x, width - i64::from(shifted), mirrors_x && laps_y != 0),
                mirrored(y, height - i64::from(shifted), !mirrors_x && laps_x != 0),
            ),
            Edges::CrossSurface => {
                (mirrored(x, width, laps_y != 0), mirrored(y, height, laps_x != 0))
            }
            Edges::Sphere => (y.clamp(0, height - 1), x.clamp(0, width - 1)),
        };
        let is_sphere_corner = self.edges == Edges::Sphere && laps_x != 0 && laps_y != 0;
        let (x, y) = if is_sphere_corner { (y, x) } else { (x, y) };
        Some(area.corner() + Point::new(x.rem_euclid(width), y.rem_euclid(height)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_print_in_one_form() {
        for (text, printed) in [
            ("t20", "T20,20"),
            ("T0,0", ""),
            ("T0,7", "T0,7"),
            ("T10-13,8", "T10-3,8"),
            ("K10,8", "K10,8*"),
            ("K9*+1,8", "K9*,8"),
            ("K10*+5,8", "K10*+1,8"),
            ("s12", "S12"),
        ] {
            assert_eq!(text.parse::<Topology>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn a_topology_is_made_from_its_surface_and_size() {
        for (surface, printed) in [
            (Surface::Flat, "P8,8"),
            (Surface::Torus, "T8,8"),
            (Surface::KleinBottle, "K8,8*"),
            (Surface::CrossSurface, "C8,8"),
            (Surface::Sphere, "S8"),
            (Surface::Plane, ""),
        ] {
            let topology = Topology::of(surface, 8, 8).unwrap();
            assert_eq!((topology.surface(), &*topology.to_string()), (surface, printed));
            assert_eq!(topology.is_plain_torus(), surface == Surface::Torus);
        }
        assert!(!"T8+1,8".parse::<Topology>().unwrap().is_plain_torus());
        assert!(Topology::of(Surface::Sphere, 8, 9).is_err());
    }

    #[test]
    fn a_bad_grid_is_refused_with_its_cause() {
        crate::testing::check_refusals::<Topology>(&[
            ("T1000000,1000000", "at most 65,536"),
            ("X10,10", "its letter"),
            ("T10+1,10+1", "only one side"),
            ("K0*,10", "infinite side"),
            ("S10,12", "square"),
            ("T10*,10", "star"),
            ("T10,", "like T100,80"),
        ]);
    }
}
