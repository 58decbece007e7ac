//! Everything that decides what happens next.

use crate::{Message, Pattern, Point, Rect, Rule, Topology, Worded, game_name, message};

/// A pattern at one generation, with the rule and the grid it lives by. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    /// Lies within the topology's area, and has only states that the rule has.
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: u64,
    /// Only in a rule of rows, as `rule::rows::picture` explains.
    pub(crate) ends_in_empty_row: bool,
}

/// Why a cell becomes what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The cells that count. On a tiny round world one may be here, and count, more than once.
    pub neighbours: Vec<Point>,
    /// Such as "3 living neighbours: a cell is born".
    pub fate: Message,
}

impl World {
    /// A world at generation 0.
    ///
    /// Cells outside the grid, and cells in states that the rule lacks, are left out.
    pub fn new(pattern: &Pattern, rule: Rule, topology: Topology) -> Self {
        let pattern = pattern.cropped(topology.area()).limited_to(rule.states());
        let rule = rule.definition().behaviour.variant_for(topology).unwrap_or(rule);
        Self { pattern, rule, topology, generation: 0, ends_in_empty_row: false }
    }

    /// An empty plane in a rule as it is, which `new` would turn back if its triangles are flipped.
    pub fn plane_in(rule: Rule) -> Self {
        Self { rule, ..Self::default() }
    }

    /// The cells.
    #[inline]
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule.
    #[inline]
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The grid.
    #[inline]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// How many generations have passed.
    #[inline]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether two worlds are copies of one, which unlike equality takes no time to tell.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        (self.generation, &self.rule, self.topology)
            == (other.generation, &other.rule, other.topology)
            && self.ends_in_empty_row == other.ends_in_empty_row
            && self.pattern.is_copy_of(&other.pattern)
    }

    /// The same cells, counted as another generation.
    pub fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same world with other cells, of which it keeps those that `new` would.
    pub fn with_pattern(&self, pattern: &Pattern) -> Self {
        let pattern = pattern.cropped(self.topology.area()).limited_to(self.rule.states());
        let ends_in_empty_row = self.keeps_empty_row_with(&pattern);
        Self { pattern, rule: self.rule.clone(), ends_in_empty_row, ..*self }
    }

    /// The same cells under another rule. If that has no marks, marked living cells are simply alive.
    ///
    /// Living cells become full in Lenia, and Lenia's are alive elsewhere if they are over half full.
    pub fn with_rule(&self, rule: Rule) -> Self {
        let drops_marks = self.rule.has_marks() && !rule.has_marks();
        let cells = if drops_marks { self.pattern.odd_cells() } else { self.pattern.clone() };
        let cells = match (self.rule.lenia(), rule.lenia()) {
            (Some(_), None) => self.living_cells(),
            (None, Some(_)) if self.rule.has_life() => self.living_cells().in_state(u8::MAX),
            // Cells of 256 states may be Lenia's, from a text that did not say so.
            (None, Some(_)) if self.rule.states() < 256 => cells.in_state(u8::MAX),
            _ => cells,
        };
        Self::new(&cells, rule, self.topology).at_generation(self.generation)
    }

    /// The cells that are alive, in a game that has life. In Lenia they are those over half full.
    pub fn living_cells(&self) -> Pattern {
        if self.rule.has_marks() {
            self.pattern.odd_cells()
        } else if self.rule.lenia().is_some() {
            self.pattern.upper_half()
        } else {
            self.pattern.limited_to(2)
        }
    }

    /// How many cells there are, not counting marks on dead ones.
    pub fn population(&self) -> u128 {
        if self.rule.has_marks() {
            self.living_cells().population()
        } else {
            self.pattern.population()
        }
    }

    /// In Lenia, the sum of the cells' values, each of which is from 0 to 1.
    pub fn mass(&self) -> Option<f64> {
        self.rule.lenia().map(|_| self.pattern.sum_of_states() as f64 / f64::from(u8::MAX))
    }

    /// Under History or Super, the living cells alone under its base rule. Any other is unchanged.
    pub fn without_marks(&self) -> Self {
        match self.rule.base_of_marks() {
            Some(rule) => Self { pattern: self.living_cells(), rule, ..self.clone() },
            None => self.clone(),
        }
    }

    /// The same cells on another grid, less any that lie outside it.
    pub fn with_topology(&self, topology: Topology) -> Self {
        Self::new(&self.pattern, self.rule.clone(), topology).at_generation(self.generation)
    }

    /// The same cells with the grid's edges taken away. Unlike `with_topology`, it turns no triangle.
    pub fn in_plane(&self) -> Self {
        Self { topology: Topology::INFINITE, ..self.clone() }
    }

    /// The cells of an area, joined up across any seam.
    pub fn cells_in(&self, area: Rect) -> Pattern {
        let mut cells = Pattern::default();
        for (piece, offset) in self.topology.pieces_of(area) {
            cells = cells.overlaid(&self.pattern.cropped(piece).translated(-offset));
        }
        cells
    }

    /// The cells that [`World::cells_in`] leaves out.
    pub fn cells_outside(&self, area: Rect) -> Pattern {
        let mut cells = self.pattern.clone();
        for (piece, _) in self.topology.pieces_of(area) {
            cells = cells.without(&self.pattern.cropped(piece));
        }
        cells
    }

    /// The cells around the origin, or one cell off if that keeps them what they are.
    pub fn centred_cells(&self) -> Pattern {
        let Some(bounds) = self.pattern.bounds() else { return Pattern::default() };
        self.pattern.translated(self.rule.parity_of(bounds.centre()) - bounds.centre())
    }

    /// Why a cell becomes what it does.
    pub fn explain(&self, point: Point) -> Explanation {
        if let Some((rule, newest)) = self.rule.row_rule().zip(self.newest_row()) {
            return rule.explain(self, point, newest);
        }
        let definition = self.rule.definition();
        let phase = self.rule.phase_at(point, self.generation);
        let is_on_grid = self.topology.area().contains(point);
        let cell_at =
            |offset| if is_on_grid { self.topology.resolve(point + offset) } else { None };
        let cells: Vec<Option<Point>> =
            definition.neighbours(phase).into_iter().map(cell_at).collect();
        let states: Vec<u8> = cells
            .iter()
            .map(|cell| cell.map_or(definition.beyond_edge, |cell| self.pattern.state(cell)))
            .collect();
        Explanation {
            neighbours: cells.into_iter().flatten().collect(),
            fate: definition.describe_fate(phase, self.pattern.state(point), &states),
        }
    }

    /// The game's name, and whether the world is round or flat if that is wanted too.
    pub fn title(&self, names_edges: bool) -> Message {
        let game = game_name(&self.rule);
        match (names_edges, self.topology.wraps()) {
            (false, _) => game,
            (true, true) => message!("{0}, round", game),
            (true, false) => message!("{0}, flat", game),
        }
    }

    /// The rule and the grid as Golly writes them, such as `B3/S23:T100,100`.
    pub fn rule_with_grid(&self) -> String {
        if self.topology.is_infinite() {
            self.rule.to_string()
        } else {
            format!("{}:{}", self.rule, self.topology)
        }
    }
}

/// Reads a rule that may name a grid after a colon, such as `B3/S23:T100,100`.
pub fn parse_rule_and_grid(text: &str) -> Result<(Rule, Option<Topology>), Message> {
    let (rule, grid) = split_rule_and_grid(text);
    let rule = rule.parse::<Rule>().map_err(|error| error.message())?;
    parse_grid_for(&rule, grid).map(|grid| (rule, grid))
}

/// The text before any colon, and the text after it.
pub fn split_rule_and_grid(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)))
}

/// Reads a grid, if there is one, and refuses it if the rule has no meaning there.
pub fn parse_grid_for(rule: &Rule, grid: Option<&str>) -> Result<Option<Topology>, Message> {
    let Some(suffix) = grid else { return Ok(None) };
    let grid = rule.parse_grid(suffix).map_err(|error| error.message())?;
    rule.definition().check_grid(grid).map(|()| Some(grid))
}
