//! Reads and writes a topology as Golly's grid suffix, such as `T100,80`.

use super::{Edges, MAX_SIDE, Topology, TopologyError};
use crate::{Message, Point, message};
use std::{fmt, str::FromStr};

fn malformed() -> Message {
    message!("a grid is written as a letter and a size, like T100,80")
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
