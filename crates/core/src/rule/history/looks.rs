//! The names and colours of the states.

use crate::{Message, message};

/// History's and Super's, from state 2 up. The first five are the ones that pattern files speak of.
pub const MARK_COLOURS: [[u8; 3]; 24] = [
    [0, 0, 160],
    [216, 255, 216],
    [255, 0, 0],
    [255, 255, 0],
    [96, 96, 96],
    [255, 105, 180],
    [128, 0, 128],
    [0, 191, 255],
    [0, 64, 128],
    [64, 224, 208],
    [0, 128, 64],
    [240, 240, 255],
    [255, 99, 71],
    [250, 128, 114],
    [219, 112, 147],
    [255, 165, 0],
    [245, 222, 179],
    [0, 255, 255],
    [192, 192, 192],
    [192, 255, 128],
    [255, 182, 193],
    [0, 255, 127],
    [56, 56, 64],
    [255, 0, 127],
];

/// State 3 is the one that Super colours otherwise than History.
pub const SUPER_MARKED_COLOUR: [u8; 3] = [255, 216, 255];

/// Investigator's, from state 2 up. They are Golly's, by which people tell the states apart.
pub const PROBE_COLOURS: [[u8; 3]; 19] = [
    [0, 192, 254],
    [254, 0, 0],
    [254, 254, 254],
    [75, 75, 75],
    [239, 41, 254],
    [64, 0, 128],
    [254, 230, 0],
    [150, 128, 0],
    [130, 200, 0],
    [0, 120, 40],
    [254, 140, 0],
    [140, 70, 0],
    [0, 0, 254],
    [192, 192, 192],
    [128, 128, 128],
    [254, 112, 140],
    [174, 0, 168],
    [0, 152, 127],
    [0, 73, 59],
];

pub fn name_of_mark(state: u8) -> Message {
    match state {
        0 => message!("dead"),
        1 => message!("alive"),
        2 => message!("once alive"),
        3 => message!("marked, alive"),
        4 => message!("marked, dead"),
        5 => message!("alive from the start"),
        6 => message!("wall"),
        7 => message!("second mark, alive"),
        8 => message!("second mark, dead"),
        9 => message!("second trail, alive"),
        10 => message!("second trail, once alive"),
        11 => message!("third trail, alive"),
        12 => message!("third trail, once alive"),
        14 => message!("fleeting label"),
        16 => message!("fragile label"),
        18 | 20 | 22 => message!("cycling label {0}", u32::from(state - 16) / 2),
        24 => message!("hidden label"),
        _ => message!("alive with no trail {0}", u32::from(state - 11) / 2),
    }
}

/// "On" is said of a cell that counts as a living neighbour.
pub fn name_of_probe(state: u8) -> Message {
    match state {
        0 => message!("dead"),
        1 => message!("alive"),
        2 => message!("killer, on"),
        3 => message!("killer, off"),
        4 => message!("fixed, on"),
        5 => message!("fixed, off"),
        6 => message!("blinking killer, on"),
        7 => message!("blinking killer, off"),
        8 => message!("breeder, on"),
        9 => message!("breeder, off"),
        10 => message!("blinking, on"),
        11 => message!("blinking, off"),
        12 => message!("blinking breeder, on"),
        13 => message!("blinking breeder, off"),
        14 => message!("killer and breeder"),
        15 => message!("quiet, on"),
        16 => message!("quiet killer, on"),
        17 => message!("on for the dead"),
        18 => message!("on for the living"),
        19 => message!("blinking, on for the dead"),
        _ => message!("blinking, on for the living"),
    }
}
