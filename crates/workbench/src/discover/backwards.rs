//! The search for an ancestor of a word or a drawing.

use crate::prelude::*;
use lifeforms_analysis::{Ancestor, Budget, DEFAULT_DEPTH, StopReason, Target, find_ancestors};
use lifeforms_core::Update;
use lifeforms_render::Palette;
use lifeforms_render::export::Request;

/// A search ends by itself after so long.
const SEARCH_TIME: Duration = Duration::from_secs(30);
/// How many earlier targets keep their ancestors.
const MAX_REMEMBERED: usize = 16;

enum SearchUpdate {
    Deeper(Ancestor),
    Ended(StopReason),
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Refused(Message),
    Searching(Job<SearchUpdate>),
    Ended(StopReason),
}

#[derive(Default)]
pub struct Backwards {
    state: State,
    target: Option<Target>,
    target_name: String,
    ancestor: Option<Ancestor>,
    /// Other targets with their ancestors, the oldest first.
    earlier: Vec<(World, Ancestor)>,
}

impl Backwards {
    /// Aims at a target, whose name goes into the ancestor's. Says whether the target has changed.
    ///
    /// A change ends any search, and brings back what has been found for the new target before.
    pub(crate) fn turn_to(&mut self, target: Result<Target, Message>, name: &str) -> bool {
        self.target_name = name.to_owned();
        if target.as_ref().is_ok_and(|target| self.target() == Some(target.world())) {
            return false;
        }
        self.earlier.extend(self.target().cloned().zip(self.ancestor.take()));
        self.state = State::Idle;
        self.target = None;
        match target {
            Ok(target) => {
                self.recall(target.world());
                self.target = Some(target);
            }
            Err(refusal) => self.state = State::Refused(refusal),
        }
        if self.earlier.len() > MAX_REMEMBERED {
            self.earlier.remove(0);
        }
        true
    }

    fn recall(&mut self, target: &World) {
        if let Some(place) = self.earlier.iter().position(|(other, _)| other == target) {
            self.ancestor = Some(self.earlier.remove(place).1);
            self.state = State::Ended(StopReason::Cancelled);
        }
    }

    /// Why there can be no search, if there cannot.
    pub fn refusal(&self) -> Option<&Message> {
        match &self.state {
            State::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    /// Starts a search, unless there can be none. An earlier ancestor stays until it is beaten.
    pub(super) fn find(&mut self, budget: Budget, jobs: &Jobs) {
        let Some(target) = self.target.clone() else { return };
        self.state = State::Searching(jobs.spawn(move |worker| {
            let _timer = worker.cancel_after(SEARCH_TIME);
            let send = |ancestor| worker.send_partial(SearchUpdate::Deeper(ancestor));
            let (seed, cancel) = (rand::random(), &worker.cancel);
            let reason = find_ancestors(&target, DEFAULT_DEPTH, seed, budget, cancel, send);
            Ok(SearchUpdate::Ended(reason))
        }));
    }

    /// Ends the search, and keeps the best that it has found.
    pub fn stop(&mut self) {
        self.poll();
        if self.is_searching() {
            self.state = State::Ended(StopReason::Cancelled);
        }
    }

    pub fn poll(&mut self) {
        while let State::Searching(job) = &mut self.state
            && let Some(update) = job.poll()
        {
            let news = match update {
                Update::Partial(news) | Update::Finished(news) => news,
                Update::Abandoned => SearchUpdate::Ended(StopReason::Cancelled),
            };
            match news {
                SearchUpdate::Deeper(ancestor) if ancestor.depth() > self.depth() => {
                    self.ancestor = Some(ancestor);
                }
                SearchUpdate::Deeper(_) => {}
                SearchUpdate::Ended(ending) => self.state = State::Ended(ending),
            }
        }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.state, State::Searching(_))
    }

    /// What a search aims at, unless there can be none.
    pub fn target(&self) -> Option<&World> {
        self.target.as_ref().map(Target::world)
    }

    /// The oldest found so far. For one target, a new one always has a greater depth.
    pub fn ancestor(&self) -> Option<&Ancestor> {
        self.ancestor.as_ref()
    }

    fn depth(&self) -> usize {
        self.ancestor.as_ref().map_or(0, Ancestor::depth)
    }

    /// How the search is going or how it went. There is nothing to say before the first.
    pub fn status(&self) -> Option<Message> {
        let depth = self.depth();
        Some(match (&self.state, depth) {
            (State::Idle, _) => return None,
            (State::Refused(refusal), _) => refusal.clone(),
            (State::Searching(_), 0) => message!("Looking for cells that turn into this…"),
            (State::Searching(_), _) => message!(
                "Found {n} generation back. Looking further…"
                    | "Found {n} generations back. Looking further…" % depth
            ),
            (State::Ended(ending), 0) => ending.without_ancestor(),
            (State::Ended(_), _) => {
                message!("Found {n} generation back." | "Found {n} generations back." % depth)
            }
        })
    }

    /// The ancestor, for opening in Play or keeping.
    pub fn document(&self) -> Option<Document> {
        Some(self.ancestor.as_ref()?.document(&self.target_name))
    }

    /// The GIF in which the ancestor turns into the target.
    pub fn animation(&self, palette: Palette) -> Option<Request> {
        Some(Request::reveal(self.document()?, self.ancestor.as_ref()?.depth(), palette))
    }
}
