//! The size of a world and how its edges join, written as Golly's grid suffix.

use super::{COORDINATE_LIMIT, Point, Rect};
use crate::message::{Message, Worded, message};
use std::{fmt, str::FromStr};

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

/// Why a grid suffix or a world size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TopologyError(Message);

impl Worded for TopologyError {
    fn message(&self) -> Message {
        self.0.clone()
    }
}

fn malformed() -> Message {
    message!("a grid is written as a letter and a size, like T100,80")
}

impl Topology {
    /// The infinite plane.
    pub const INFINITE: Self = Self { width: 0, height: 0, edges: Edges::Flat };
    /// The round board that the program starts with.
    pub(crate) const CLASSIC: Self =
        Self { width: 100, height: 100, edges: Edges::Torus { shift: Point { x: 0, y: 0 } } };

    /// A flat or round world. A side of zero is infinite, and a long one is cut to `MAX_SIDE`.
    pub(crate) fn sized(width: u32, height: u32, wrap: bool) -> Self {
        let wrap = wrap && (width, height) != (0, 0);
        Self {
            width: width.min(MAX_SIDE),
            height: height.min(MAX_SIDE),
            edges: if wrap { Edges::Torus { shift: Point::default() } } else { Edges::Flat },
        }
    }

    /// Width and height, with zero for an infinite axis.
    pub(crate) fn size(self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The same size, flat or plainly round.
    pub(crate) fn with_wrap(self, wrap: bool) -> Self {
        Self::sized(self.width, self.height, wrap)
    }

    pub(crate) fn is_infinite(self) -> bool {
        self == Self::INFINITE
    }

    /// Whether both axes are finite.
    pub(crate) fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// Whether any edges are joined.
    pub(crate) fn wraps(self) -> bool {
        self.edges != Edges::Flat
    }

    /// Whether crossing an edge mirrors or turns what crosses it.
    pub(crate) fn is_twisted(self) -> bool {
        !matches!(self.edges, Edges::Flat | Edges::Torus { .. })
    }

    /// The world's cells. An infinite axis reaches to the coordinate limit.
    pub(crate) fn area(self) -> Rect {
        let length = |side: u32| if side == 0 { 2 * COORDINATE_LIMIT } else { i64::from(side) };
        Rect::centred(length(self.width), length(self.height))
    }

    /// The parts of the world that an area covers, each with the move that brings it there.
    ///
    /// The area carries on across the seams of a round world, and is cut off at any other edge.
    /// Its middle must be in the world, and whatever lies over half a world from that is left out.
    pub(crate) fn pieces_of(self, area: Rect) -> Vec<(Rect, Point)> {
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
    pub(crate) fn resolve(self, point: Point) -> Option<Point> {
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

/// One side of a grid suffix, such as `40*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self, Message> {
        let text = text.trim();
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (length, rest) = text.split_at(digits);
        if length.is_empty() {
            return Err(malformed());
        }
        let length = length.parse().ok().filter(|&n| n <= MAX_SIDE);
        let length = length.ok_or(message!("a side can be at most 65,536 cells"))?;
        let shift = match rest.strip_prefix('*').unwrap_or(rest) {
            "" => 0,
            shift if shift.starts_with(['+', '-']) => shift.parse().map_err(|_| malformed())?,
            _ => return Err(malformed()),
        };
        Ok(Self { length, twisted: rest.starts_with('*'), shift })
    }
}

fn parse_grid(text: &str) -> Result<Topology, Message> {
    let mut characters = text.trim().chars();
    let Some(letter) = characters.next() else {
        return Ok(Topology::INFINITE);
    };
    let (across, down) = match characters.as_str().split_once(',') {
        Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
        None => {
            let side = Side::parse(characters.as_str())?;
            (side, Side { twisted: false, shift: 0, ..side })
        }
    };
    let letter = letter.to_ascii_uppercase();
    let (width, height) = (across.length, down.length);
    let shifted = across.shift != 0 || down.shift != 0;
    if (across.twisted || down.twisted) && letter != 'K' {
        return Err(message!("only a Klein bottle (K) takes a star"));
    }
    if across.shift != 0 && down.shift != 0 {
        return Err(message!("only one side can be shifted"));
    }
    let edges = match letter {
        'P' | 'T' if !shifted => return Ok(Topology::sized(width, height, letter == 'T')),
        'P' | 'C' | 'S' if shifted => return Err(message!("only T and K grids can be shifted")),
        'T' | 'K' | 'C' | 'S' if width == 0 || height == 0 => {
            return Err(message!("only plain P and T grids can have an infinite side"));
        }
        'T' => {
            let shift = Point::new(across.shift % i64::from(width), down.shift % i64::from(height));
            Edges::Torus { shift }
        }
        'K' => klein_edges(across, down)?,
        'C' => Edges::CrossSurface,
        'S' if width == height => Edges::Sphere,
        'S' => return Err(message!("a sphere must be square")),
        _ => return Err(message!("its letter must be P, T, K, C or S")),
    };
    Ok(Topology { width, height, edges })
}

fn klein_edges(across: Side, down: Side) -> Result<Edges, Message> {
    let (twisted, straight) = if across.twisted { (across, down) } else { (down, across) };
    if straight.twisted {
        return Err(message!("a Klein bottle has one starred side"));
    }
    if straight.shift != 0 {
        return Err(message!("a Klein bottle can only be shifted on its starred side"));
    }
    // Any other shift gives the same surface as one of these two.
    let shifted = twisted.shift != 0 && twisted.length % 2 == 0;
    Ok(Edges::Klein { mirrors_x: across.twisted, shifted })
}

impl FromStr for Topology {
    type Err = TopologyError;

    fn from_str(text: &str) -> Result<Self, TopologyError> {
        parse_grid(text).map_err(|cause| {
            let text: String = text.chars().take(60).collect();
            TopologyError(message!("the grid \"{0}\" is not valid: {1}", text, cause))
        })
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.size();
        let signed = |shift: i64| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match self.edges {
            Edges::Flat if self.is_infinite() => Ok(()),
            Edges::Flat => write!(f, "P{width},{height}"),
            Edges::Torus { shift } => {
                write!(f, "T{width}{},{height}{}", signed(shift.x), signed(shift.y))
            }
            Edges::Klein { mirrors_x: true, shifted } => {
                write!(f, "K{width}*{},{height}", signed(shifted.into()))
            }
            Edges::Klein { mirrors_x: false, shifted } => {
                write!(f, "K{width},{height}*{}", signed(shifted.into()))
            }
            Edges::CrossSurface => write!(f, "C{width},{height}"),
            Edges::Sphere => write!(f, "S{width}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Resolves a position counted from the grid's top-left cell.
    fn seen_at(grid: &str, x: i64, y: i64) -> Option<(i64, i64)> {
        let topology: Topology = grid.parse().unwrap();
        let corner = topology.area().corner();
        let cell = topology.resolve(corner + Point::new(x, y))? - corner;
        Some((cell.x, cell.y))
    }

    #[test]
    fn each_grid_joins_its_edges_as_golly_does() {
        for (grid, outside, inside) in [
            ("T10,8", (-1, -1), (9, 7)),
            ("T10+3,8", (4, -1), (1, 7)),
            ("T10+3,8", (8, 8), (1, 0)),
            ("T10,8-2", (10, 1), (0, 7)),
            ("K10*,8", (2, -1), (7, 7)),
            ("K10*,8", (10, 2), (0, 2)),
            ("K10,8", (10, 2), (0, 5)),
            ("K10*+1,8", (9, 8), (9, 0)),
            ("K10,8*+1", (-1, 2), (9, 4)),
            ("C10,8", (2, 8), (7, 0)),
            ("C10,8", (-1, -1), (0, 0)),
            ("S10", (3, -1), (0, 3)),
            ("S10", (10, 3), (3, 9)),
            ("S10", (10, -1), (9, 0)),
        ] {
            assert_eq!(seen_at(grid, outside.0, outside.1), Some(inside), "{grid} {outside:?}");
        }
        assert_eq!(seen_at("P10,8", -1, 3), None);
    }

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
    fn a_bad_grid_is_refused_with_its_cause() {
        for (text, cause) in [
            ("T1000000,1000000", "at most 65,536"),
            ("X10,10", "its letter"),
            ("T10+1,10+1", "only one side"),
            ("K0*,10", "infinite side"),
            ("S10,12", "square"),
            ("T10*,10", "star"),
            ("T10,", "like T100,80"),
        ] {
            let message = text.parse::<Topology>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains(text), "{message}");
        }
    }
}
