mod embedding;
mod pictures;
mod sheets;

use super::storyboard::Storyboard;
use super::*;
use crate::Colour;
use lifeforms_analysis::classics;
use lifeforms_core::testing::{
    GLIDER, any_topology, any_world, cancelled, oracle, rng, seeded, world,
};
use lifeforms_core::{Pattern, Point, Rect, Simulation, World};
use lifeforms_format::read;

fn classic(name: &str) -> Document {
    classics().iter().find(|classic| classic.name == name).unwrap().document()
}

fn saved(request: &Request) -> Vec<u8> {
    let mut file = Vec::new();
    assert_eq!(write(&mut file, request, &Cancel::never(), &|_| {}).unwrap(), []);
    file
}

fn sized(document: Document, kind: PictureKind, cell_size: u32) -> Request {
    Request { cell_size: Some(cell_size), ..Request::new(document, kind) }
}

fn previewed(request: &Request) -> Picture {
    preview(request, &Cancel::never()).unwrap().picture
}

fn svg_of(request: &Request) -> String {
    String::from_utf8(saved(request)).unwrap()
}

/// What a viewer shows at each frame.
fn played(gif: &[u8]) -> Vec<Vec<Colour>> {
    let mut decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    let colours: Vec<Colour> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let mut screen = vec![[1, 2, 3]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch =
            Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
        for (Point { x, y }, &place) in patch.points().zip(&*frame.buffer) {
            if Some(place) != frame.transparent {
                screen[y as usize * width + x as usize] = colours[usize::from(place)];
            }
        }
        frames.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

fn count(pixels: &[Colour], colour: Colour) -> usize {
    pixels.iter().filter(|&&pixel| pixel == colour).count()
}
