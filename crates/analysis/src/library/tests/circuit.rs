//! The experiment that shows that a circuit part passes its signal on, and is left as it was.

use crate::library::show::Conduction;
use lifeforms_core::testing::{GLIDER, drawn};
use lifeforms_core::{Cancel, Pattern, Point, Simulation, Symmetry, World};

/// As every conduit's input lies. It travels to the right.
const HERSCHEL: &str = "O.. O.O OOO ..O";
/// By then every part is quiet and its gliders are clear. All the parts' periods divide it.
const QUIET_BY: u64 = 1200;
/// By then a Herschel's first glider has left it.
const FIRST_GLIDER_BY: u64 = 24;

fn later(cells: &Pattern, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(World::default().in_plane().with_pattern(cells));
    simulation.run_for(generations, &Cancel::never()).unwrap().pattern().clone()
}

/// Each copy of a shape that no other cell touches.
fn copies_of(shape: &Pattern, cells: &Pattern) -> Vec<Pattern> {
    let first = shape.points()[0];
    let copies = cells.points().into_iter().map(|point| shape.translated(point - first));
    copies.filter(|copy| cells.cropped(copy.bounds().unwrap().grown(1)) == *copy).collect()
}

/// The gliders among some cells, with their headings.
fn gliders_in(cells: &Pattern) -> Vec<([i64; 2], Pattern)> {
    let mut gliders = Vec::new();
    for turn in Symmetry::ALL {
        let Point { x, y } = turn.apply(Point::new(1, 1));
        // Its other two phases are mirror images of these.
        for phase in 0..2 {
            let shape = later(&drawn(GLIDER), phase).transformed(turn);
            gliders.extend(copies_of(&shape, cells).into_iter().map(|glider| ([x, y], glider)));
        }
    }
    gliders.sort_by_key(|(heading, _)| *heading);
    gliders
}

/// The headings of the gliders among some cells, and all the other cells.
fn without_gliders(cells: &Pattern) -> (Vec<[i64; 2]>, Pattern) {
    let gliders = gliders_in(cells);
    let rest = gliders.iter().fold(cells.clone(), |rest, (_, glider)| rest.without(glider));
    (gliders.into_iter().map(|(heading, _)| heading).collect(), rest)
}

/// A Herschel as the letters of a conduit's name turn it: x mirrors it, and then it goes that way.
fn turned_herschel(letters: &str) -> Pattern {
    let mirror = if letters.ends_with('x') { -1 } else { 1 };
    let turned = |Point { x, y }| match &letters[..1] {
        "F" => Point::new(x, y * mirror),
        "R" => Point::new(-y * mirror, x),
        "B" => Point::new(-x, -y * mirror),
        _ => Point::new(y * mirror, -x),
    };
    drawn(HERSCHEL).points().into_iter().map(turned).collect()
}

/// A Herschel's first glider, where it would be now had it always been flying.
fn first_glider(herschel: &Pattern) -> Pattern {
    let ([x, y], glider) = gliders_in(&later(herschel, FIRST_GLIDER_BY)).remove(0);
    let cells = FIRST_GLIDER_BY as i64 / 4;
    glider.translated(Point::new(-x * cells, -y * cells))
}

impl Conduction {
    pub fn holds_for(&self, start: &Pattern) -> bool {
        let mut done = later(start, self.after);
        if let Some(letters) = &self.herschel_out {
            let [herschel] = &copies_of(&turned_herschel(letters), &done)[..] else { return false };
            // The next conduit would take it away, all but the glider that a backward one relies on.
            done = done.without(herschel);
            if letters.starts_with('B') {
                done = done.overlaid(&first_glider(herschel));
            }
        }
        let (headings, part) = without_gliders(&later(&done, QUIET_BY - self.after));
        let input = start.without(&part);
        let is_on_time =
            self.herschel_out.is_some() || without_gliders(&done).1 == later(&part, self.after);
        part.without(start).is_empty()
            && later(&part, QUIET_BY) == part
            && is_on_time
            && headings == self.gliders_out
            && self.takes(&input)
            && self.next_after.is_none_or(|wait| {
                let both = later(&later(start, wait).overlaid(&input), QUIET_BY - wait);
                let twice = headings.iter().flat_map(|&heading| [heading; 2]).collect();
                without_gliders(&both) == (twice, part.clone())
            })
    }

    fn takes(&self, input: &Pattern) -> bool {
        if self.gliders_in > 0 {
            let (headings, rest) = without_gliders(input);
            return headings.len() == self.gliders_in && rest.is_empty();
        }
        // A conduit that acts on a Herschel as it forms starts three generations before that.
        [0, 3].into_iter().any(|wait| later(input, wait).centred() == drawn(HERSCHEL).centred())
    }
}
