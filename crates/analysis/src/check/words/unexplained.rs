//! What can be said of an answer that no program gives exactly.

use super::edges::edges_named;
use super::sentences;
use crate::check::Check;
use crate::check::answer::is_same_size;
use crate::check::search::Nearest;
use lifeforms_core::{Message, Pattern, Point, Rect, grouped, message, rounded};

impl Check {
    pub(super) fn clues(&self, nearest: Option<&Nearest>, is_cut_short: bool) -> Option<Message> {
        let opening = match self.before {
            None => message!("This is the start, so look at how your program reads and prints it."),
            Some(_) => message!("No known mistake gives exactly this answer."),
        };
        let size =
            self.grids.filter(|&(own, right)| !is_same_size(own, right)).map(|(own, right)| {
                let [own, right] =
                    [own, right].map(|it| message!("{0} × {1}", it.width as u64, it.height as u64));
                message!("Your board is {0} cells, and the start is {1}.", own, right)
            });
        let more = (is_cut_short && self.before.is_some()).then(|| {
            message!("Some would take too long to try: it helps to print every generation, or to use the test board.")
        });
        let coverage = nearest.map(|nearest| self.coverage(nearest));
        sentences([Some(opening), size, self.gathering(), coverage, more].into_iter().flatten())
    }

    fn coverage(&self, Nearest { mistakes, wrong, wrong_without, cells }: &Nearest) -> Message {
        let tenths = 1000 * cells.saturating_sub(*wrong) / cells.max(&1);
        let share = message!("{0}%", rounded(tenths as f64 / 10.0, 1));
        if mistakes.is_empty() {
            return message!(
                "The best explanation is the right program, which gives {0} of the cells.",
                share
            );
        }
        message!(
            "The best explanation is “{0}”, which gives {1} of the cells, and {2} of the {3} that break the rules.",
            self.title_of(mistakes),
            share,
            grouped(wrong_without - wrong),
            grouped(*wrong_without)
        )
    }

    /// Where the wrong cells of the board on show lie.
    fn gathering(&self) -> Option<Message> {
        let wrong = self.missing.overlaid(&self.extra);
        let bounds = wrong.bounds()?;
        let topology = self.start.topology();
        let area = topology.is_finite().then(|| topology.area());
        let [x, y, last_x, last_y] = {
            let Rect { x, y, width, height } = bounds.translated(-self.origin);
            [x, y, x + width - 1, y + height - 1].map(|it| it.to_string())
        };
        if wrong.population() == 1 {
            return Some(message!("The only wrong cell is at x {0}, y {1}.", x, y));
        }
        let is_inside = |area: &Rect| area.encloses(bounds);
        if let Some(near_edges) = area.filter(is_inside).and_then(|area| near_edges(&wrong, area)) {
            return Some(message!("{0} Look at what your program does at the edges.", near_edges));
        }
        Some(if area.is_some_and(|area| has_one_row_repeated(&self.given, area)) {
            message!("Every row of your board is the same, so they may all be one list.")
        } else if bounds.height == 1 {
            message!("The wrong cells are all in the row where y is {0}.", y)
        } else if bounds.width == 1 {
            message!("The wrong cells are all in the column where x is {0}.", x)
        } else if area.is_some_and(|area| bounds.area() * 3 > area.area() * 2) {
            message!("The wrong cells are all over the board.")
        } else {
            message!(
                "The wrong cells all lie where x is {0} to {1} and y is {2} to {3}.",
                x,
                last_x,
                y,
                last_y
            )
        })
    }
}

/// Names the fewest edges that the wrong cells all lie on, or close to.
fn near_edges(wrong: &Pattern, area: Rect) -> Option<Message> {
    let corners =
        [area.x, area.right() - 1].map(|x| [area.y, area.bottom() - 1].map(|y| Point::new(x, y)));
    if wrong.without(&corners.into_iter().flatten().collect()).is_empty() {
        return Some(message!("The wrong cells are all in the corners."));
    }
    let mut sets: Vec<u32> = (1..16).collect();
    sets.sort_by_key(|bits| bits.count_ones());
    for depth in (1..=3).filter(|&depth| depth == 1 || 6 * depth <= area.width.min(area.height)) {
        for sides in sets.iter().map(|bits| std::array::from_fn(|side| bits >> side & 1 == 1)) {
            let [left, right, top, bottom] = sides.map(|is_on| depth * i64::from(is_on));
            let rest = Rect::new(
                area.x + left,
                area.y + top,
                area.width - left - right,
                area.height - top - bottom,
            );
            if rest.width.min(rest.height) > 0 && wrong.cropped(rest).is_empty() {
                return Some(match depth {
                    1 => message!("The wrong cells are all on {0}.", edges_named(sides)),
                    _ => message!(
                        "The wrong cells are all within {0} cells of {1}.",
                        depth as u64,
                        edges_named(sides)
                    ),
                });
            }
        }
    }
    None
}

fn has_one_row_repeated(cells: &Pattern, area: Rect) -> bool {
    if area.height < 3 || cells.is_empty() {
        return false;
    }
    let upper = Rect { height: area.height - 1, ..area };
    let down = Point::new(0, 1);
    cells.cropped(upper).translated(down) == cells.cropped(upper.translated(down))
}
