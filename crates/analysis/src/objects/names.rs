//! The names that objects are known by, including that of a pattern which fills a round world.

use crate::run::Motion;
use lifeforms_core::{Point, Rule, Topology, World, translatable};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Lines of an apgcode, a tab and a name, under the rule that they belong to in brackets.
const LIST: &str = include_str!("../../../../assets/object-names.tsv");

/// The rule, apgcode and name of every named object.
pub fn object_names() -> impl Iterator<Item = (Rule, &'static str, &'static str)> {
    let mut rule = Rule::life();
    LIST.lines().filter_map(move |line| {
        if let Some(heading) = line.strip_prefix('[') {
            rule = heading.trim_end_matches(']').parse().expect("every heading is tested");
        }
        line.split_once('\t').map(|(apgcode, name)| (rule.clone(), apgcode, name))
    })
}

/// The name that all ships with a motion share. Only switch engines go at c/12 diagonally in Life.
pub fn family_of(rule: &Rule, Motion { period, displacement }: Motion) -> Option<&'static str> {
    let goes_at_c12 = |cells: i64| cells.unsigned_abs().checked_mul(12) == Some(period);
    let is_cordership = *rule == Rule::life()
        && period.is_multiple_of(96)
        && goes_at_c12(displacement.x)
        && goes_at_c12(displacement.y);
    is_cordership.then_some(translatable("Cordership"))
}

pub fn name_of(rule: &Rule, apgcode: &str) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<(Rule, &str), &str>> =
        LazyLock::new(|| object_names().map(|(rule, code, name)| ((rule, code), name)).collect());
    let names: &FxHashMap<(Rule, &str), &'static str> = &NAMES;
    names.get(&(rule.clone(), apgcode)).copied()
}

pub const AGAR: &str = translatable("Agar");

/// A world is cut into at most so many patches each way, each at least so many cells wide.
const PATCHES: i64 = 4;
const MIN_PATCH: i64 = 8;

/// Whether cells lie all over a world whose edges are joined.
pub fn fills_world(topology: Topology, cells: impl IntoIterator<Item = Point>) -> bool {
    if !topology.wraps() || !topology.is_finite() {
        return false;
    }
    let area = topology.area();
    let columns = (area.width / MIN_PATCH).clamp(1, PATCHES);
    let rows = (area.height / MIN_PATCH).clamp(1, PATCHES);
    let mut has_cells = vec![false; (columns * rows) as usize];
    for cell in cells {
        let Point { x, y } = cell - area.corner();
        has_cells[(y * rows / area.height * columns + x * columns / area.width) as usize] = true;
    }
    !has_cells.contains(&false)
}

/// Whether a round world is filled with copies of one tile, both across and down.
pub fn is_tiled(world: &World) -> bool {
    if !world.topology().is_plain_torus() || !world.topology().is_finite() {
        return false;
    }
    let area = world.topology().area();
    let repeats_after = |shift: Point| {
        let moved = world.pattern().translated(shift).cropped(area);
        moved == world.pattern().cropped(area.translated(shift))
    };
    let tile_sides = |side: i64| (1..=side / 2).rev().filter(move |tile| side % tile == 0);
    tile_sides(area.width).any(|width| repeats_after(Point::new(width, 0)))
        && tile_sides(area.height).any(|height| repeats_after(Point::new(0, height)))
}
