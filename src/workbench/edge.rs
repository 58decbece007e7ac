//! Offers the infinite plane once a pattern that was published for it has met the board's edge.

use super::study::Study;
use super::{Notice, Workbench};
use crate::engine::{Options, Simulation};
use crate::geometry::Topology;
use crate::history::Origin;
use crate::job::Cancel;
use crate::world::World;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);
const SLICE: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct EdgeWatch {
    /// The drawing that the offer has been made for. It is made once.
    offered_for: World,
    /// A search of the generations that were leapt over, with the world it leads up to.
    search: Option<(Study, World)>,
}

/// How many empty cells lie between the pattern and the nearest edge.
fn clearance(world: &World) -> i64 {
    let area = world.topology.area();
    world.pattern.bounds().map_or(i64::MAX, |cells| {
        let across = (cells.x - area.x).min(area.right() - cells.right());
        across.min(cells.y - area.y).min(area.bottom() - cells.bottom())
    })
}

/// Nothing outruns one cell a generation, so the edge need only be looked at that often.
fn meets_edge(start: World, until: u64, cancel: &Cancel) -> Option<()> {
    let deadline = Instant::now() + PATIENCE;
    let mut simulation =
        Simulation::with_options(start, Options { threads: 1, ..Options::default() });
    while Instant::now() < deadline && !cancel.is_cancelled() {
        let world = simulation.world();
        match clearance(&world) as u64 {
            0 => return Some(()),
            cells if cells > until - world.generation => return None,
            cells => simulation.work_toward(world.generation + cells, SLICE).ok()?,
        }
    }
    None
}

impl Workbench {
    pub(super) fn watch_edge(&mut self) {
        let now = self.world().clone();
        let drawn = self.timeline().last_drawn(now.generation).clone();
        let is_open = self.history.board().expects_plane
            && !now.topology.is_infinite()
            && now.generation > drawn.generation
            && !drawn.is_copy_of(&self.edge_watch.offered_for);
        self.edge_watch.search.take_if(|(_, end)| !is_open || !end.is_copy_of(&now));
        if is_open && clearance(&now) == 0 {
            self.offer_plane();
        } else if is_open && !self.is_running() && self.edge_watch.search.is_none() {
            let until = now.generation;
            let work = move |cancel: &_| meets_edge(drawn, until, cancel);
            let study =
                Study::begin(SLICE, &self.mailbox, work, |workbench, ()| workbench.offer_plane());
            self.edge_watch.search = Some((study, now));
        }
    }

    fn offer_plane(&mut self) {
        self.edge_watch.offered_for = self.timeline().last_drawn(self.world().generation).clone();
        self.notice = Some(Notice::ReachedEdge);
    }

    /// Runs the pattern again in the infinite plane, as far as it has got here.
    pub(super) fn replay_in_the_plane(&mut self) {
        let now = self.world().clone();
        let drawn = self.timeline().last_drawn(now.generation);
        let start =
            if drawn.rule == now.rule { drawn } else { &now }.with_topology(Topology::INFINITE);
        self.begin_step();
        self.history.edit(start, Origin::Settings);
        self.board_jumped();
        self.follow_if_moving();
        self.catch_up_with(now.generation);
    }
}
