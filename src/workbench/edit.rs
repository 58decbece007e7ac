//! Changes to the board as a whole, and undoing them.

use super::{Chore, Notice, Workbench};
use crate::format::Document;
use crate::geometry::{Rect, Symmetry, Topology};
use crate::history::Origin;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::store::Mirror;
use crate::world::World;

/// The most cells that Random fills. In a larger world it fills what is in view.
const LARGEST_SOUP: i64 = 8192;
const LARGEST_SOUP_IN_VIEW: i64 = 2048;

impl Workbench {
    /// Begins something that Undo will take back.
    pub(super) fn begin_step(&mut self) {
        self.abandon_trip();
        self.history.mark();
        self.notice = None;
    }

    /// Changes the cells within the undo step in hand. The rule must have all their states.
    pub(super) fn set_cells(&mut self, pattern: &Pattern) {
        self.abandon_trip();
        let pattern = pattern.cropped(self.world().topology.area());
        self.history.edit(World { pattern, ..self.world().clone() }, Origin::Drawn);
    }

    pub(super) fn note_dropped(&mut self, cells: u128) {
        if cells > 0 {
            self.notice = Some(Notice::CellsDropped(cells));
        }
    }

    pub(super) fn replace_board(&mut self, document: Document, expects_plane: bool) {
        self.tasks.cancel_arrivals();
        self.stop();
        self.begin_step();
        self.history.start_over(document, expects_plane);
        self.end_lent_follow();
        (self.selection, self.ghost, self.drag) = (None, None, None);
        self.board_jumped();
    }

    fn start_over_with(&mut self, pattern: &Pattern) {
        self.replace_board(
            Document::new(self.world().with_pattern(pattern).at_generation(0)),
            false,
        );
    }

    pub fn clear(&mut self) {
        self.start_over_with(&Pattern::default());
        // An empty plane seen from afar could not be drawn on.
        if self.viewport().cell_size() < 1.0 && !self.world().topology.is_finite() {
            self.fit();
        }
    }

    /// An empty board of the classic size, with the same game.
    pub fn new_board(&mut self) {
        self.replace_board(
            Document::new(World::new(&Pattern::default(), self.world().rule, Topology::CLASSIC)),
            false,
        );
        self.fit();
    }

    pub fn random(&mut self) {
        let world = self.world().topology.area();
        let area = if world.width.max(world.height) <= LARGEST_SOUP {
            world
        } else {
            self.middle_of_view(LARGEST_SOUP_IN_VIEW)
        };
        self.scatter(area, move |workbench, soup| {
            workbench.start_over_with(&soup);
            if area != world && workbench.world().topology.is_finite() {
                workbench.notice = Some(Notice::FilledInPart(area));
            }
        });
    }

    /// Makes a soup with the chosen density and mirror, in the background.
    pub(super) fn scatter(
        &mut self,
        area: Rect,
        finish: impl FnOnce(&mut Self, Pattern) + Send + 'static,
    ) {
        let (density, mirror) =
            (f64::from(self.settings.density_percent) / 100.0, self.settings.mirror);
        let area = limited(area, LARGEST_SOUP);
        self.in_background(Chore::Scattering, move |_| soup(area, density, mirror), finish);
    }

    fn reconfigure(&mut self, world: World) {
        let dropped = self.world().pattern.population() - world.pattern.population();
        self.begin_step();
        self.history.edit(world, Origin::Settings);
        self.note_dropped(dropped);
        self.board_jumped();
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.set_rule_and_topology(rule, self.world().topology, false);
    }

    pub fn set_wrap(&mut self, wrap: bool) {
        self.set_topology(self.world().topology.with_wrap(wrap), false);
    }

    /// The board on another grid, with its cells where they are or moved to the middle.
    pub fn on_grid(&self, topology: Topology, centred: bool) -> World {
        let world = self.world();
        let pattern = if centred { world.pattern.centred() } else { world.pattern.clone() };
        World::new(&pattern, world.rule, topology).at_generation(world.generation)
    }

    pub fn set_topology(&mut self, topology: Topology, centred: bool) {
        self.set_rule_and_topology(self.world().rule, topology, centred);
    }

    /// Changes both in one step of Undo.
    pub fn set_rule_and_topology(&mut self, rule: Rule, topology: Topology, centred: bool) {
        let old = self.world().topology;
        if topology != old || centred || rule != self.world().rule {
            self.reconfigure(self.on_grid(topology, centred).with_rule(rule));
        }
        if topology.is_finite() && topology.size() != old.size() {
            self.fit_world();
        }
    }

    pub fn describe(&mut self, name: &str, author: &str, comments: &str) {
        let (name, author, comments) = (name.to_owned(), author.to_owned(), comments.to_owned());
        self.begin_step();
        self.history.describe(Document { name, author, comments, ..Document::default() });
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || matches!(self.notice, Some(Notice::Deleted { .. }))
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        match self.notice {
            Some(Notice::Deleted { .. }) => self.accept_offer(),
            _ => self.revisit(|workbench| workbench.history.undo()),
        }
    }

    pub fn redo(&mut self) {
        self.revisit(|workbench| workbench.history.redo());
    }

    fn revisit(&mut self, change: impl FnOnce(&mut Self)) {
        self.tasks.cancel_arrivals();
        self.stop();
        let size = self.world().topology.size();
        change(self);
        (self.notice, self.selection, self.drag) = (None, None, None);
        self.board_jumped();
        if size != self.world().topology.size() {
            self.fit();
        }
    }
}

/// The middle of an area, at most so many cells each way.
pub fn limited(area: Rect, side: i64) -> Rect {
    Rect::centred(area.width.min(side), area.height.min(side)).translated(area.centre())
}

/// The cells with their mirror images about the middle of an area.
pub fn mirrored(cells: &Pattern, area: Rect, mirror: Mirror) -> Pattern {
    let images = match mirror {
        Mirror::Off => 1,
        Mirror::LeftRight => 2,
        Mirror::FourWay => 4,
        Mirror::EightWay => 8,
    };
    let others = Symmetry::ALL[1..images].iter();
    others.fold(cells.clone(), |all, &symmetry| all.overlaid(&cells.transformed_in(area, symmetry)))
}

fn soup(area: Rect, density: f64, mirror: Mirror) -> Pattern {
    // Diagonal mirrors need a square.
    let area =
        if mirror == Mirror::EightWay { limited(area, area.width.min(area.height)) } else { area };
    let half = |side: i64| (side + 1) / 2;
    let unique = match mirror {
        Mirror::Off => area,
        Mirror::LeftRight => Rect { width: half(area.width), ..area },
        Mirror::FourWay | Mirror::EightWay => {
            Rect { width: half(area.width), height: half(area.height), ..area }
        }
    };
    let cells = Pattern::random(unique, density, &mut rand::rng());
    let cells =
        if mirror == Mirror::EightWay { cells.within(&Pattern::triangle(unique)) } else { cells };
    mirrored(&cells, area, mirror)
}
