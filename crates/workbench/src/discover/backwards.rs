//! The search for an ancestor of a word or a drawing.

use lifeforms_analysis::{Ancestor, DEFAULT_DEPTH, StopReason, Target, find_ancestors, lettered};
use lifeforms_core::{Job, Jobs, Message, Update, World, message};
use lifeforms_format::Document;
use lifeforms_render::Palette;
use lifeforms_render::export::Request;
use std::time::Duration;

/// A search ends by itself after so long.
const SEARCH_TIME: Duration = Duration::from_secs(30);
/// How many earlier targets keep their ancestors.
const MAX_REMEMBERED: usize = 16;

/// What is to be run backwards.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    /// A text, to be lettered in the game and on the grid of `board`.
    Word { text: &'a str, board: &'a World },
    /// A world as it is. The name, which may be empty, goes into the ancestor's.
    Drawing { world: &'a World, name: &'a str },
}

impl Subject<'_> {
    /// The world that a search would aim at, or why there can be no search. It is quick.
    pub fn preview(self) -> Result<World, Message> {
        Ok(self.target()?.world().clone())
    }

    fn target(self) -> Result<Target, Message> {
        let world = match self {
            Self::Word { text, board } => {
                lettered(text, board.without_marks().rule(), board.topology())?
            }
            Self::Drawing { world, .. } => world.without_marks(),
        };
        Target::new(&world)
    }
}

enum News {
    Deeper(Ancestor),
    Ended(StopReason),
}

enum Stage {
    Idle,
    Refused(Message),
    Searching(Job<News>),
    Ended(StopReason),
}

pub struct Backwards {
    jobs: Jobs,
    stage: Stage,
    target: Option<Target>,
    target_name: String,
    ancestor: Option<Ancestor>,
    /// Other targets with their ancestors, the oldest first.
    earlier: Vec<(World, Ancestor)>,
}

impl Backwards {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            stage: Stage::Idle,
            target: None,
            target_name: String::new(),
            ancestor: None,
            earlier: Vec::new(),
        }
    }

    /// Aims at a subject, and says whether the target has changed.
    ///
    /// A change ends any search, and brings back what has been found for the new target before.
    pub fn turn_to(&mut self, subject: Subject) -> bool {
        let (Subject::Word { text: name, .. } | Subject::Drawing { name, .. }) = subject;
        self.target_name = name.to_owned();
        let target = subject.target();
        if target.as_ref().is_ok_and(|target| self.target() == Some(target.world())) {
            return false;
        }
        self.earlier.extend(self.target().cloned().zip(self.ancestor.take()));
        self.stage = Stage::Idle;
        self.target = None;
        match target {
            Ok(target) => {
                self.recall(target.world());
                self.target = Some(target);
            }
            Err(refusal) => self.stage = Stage::Refused(refusal),
        }
        if self.earlier.len() > MAX_REMEMBERED {
            self.earlier.remove(0);
        }
        true
    }

    fn recall(&mut self, target: &World) {
        if let Some(place) = self.earlier.iter().position(|(other, _)| other == target) {
            self.ancestor = Some(self.earlier.remove(place).1);
            self.stage = Stage::Ended(StopReason::Cancelled);
        }
    }

    /// Why there can be no search, if there cannot.
    pub fn refusal(&self) -> Option<&Message> {
        match &self.stage {
            Stage::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    /// Starts a search, unless the subject is refused. An earlier ancestor stays until it is beaten.
    pub fn find(&mut self) {
        let Some(target) = self.target.clone() else { return };
        self.stage = Stage::Searching(self.jobs.spawn(move |worker| {
            let _timer = worker.cancel_after(SEARCH_TIME);
            let tell = |ancestor| worker.send_partial(News::Deeper(ancestor));
            let seed = rand::random();
            Ok(News::Ended(find_ancestors(&target, DEFAULT_DEPTH, seed, &worker.cancel, tell)))
        }));
    }

    /// Ends the search, and keeps the best that it has found.
    pub fn stop(&mut self) {
        self.poll();
        if self.is_searching() {
            self.stage = Stage::Ended(StopReason::Cancelled);
        }
    }

    pub fn poll(&mut self) {
        while let Stage::Searching(job) = &mut self.stage
            && let Some(update) = job.poll()
        {
            let news = match update {
                Update::Partial(news) | Update::Finished(news) => news,
                Update::Abandoned => News::Ended(StopReason::Cancelled),
            };
            match news {
                News::Deeper(ancestor) if ancestor.depth() > self.depth() => {
                    self.ancestor = Some(ancestor);
                }
                News::Deeper(_) => {}
                News::Ended(ending) => self.stage = Stage::Ended(ending),
            }
        }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.stage, Stage::Searching(_))
    }

    /// What a search aims at, unless the subject is refused.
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
        Some(match (&self.stage, depth) {
            (Stage::Idle, _) => return None,
            (Stage::Refused(refusal), _) => refusal.clone(),
            (Stage::Searching(_), 0) => message!("Looking for cells that turn into this…"),
            (Stage::Searching(_), 1) => message!("Found 1 generation back. Looking further…"),
            (Stage::Searching(_), _) => {
                message!("Found {0} generations back. Looking further…", depth)
            }
            (Stage::Ended(ending), 0) => ending.without_ancestor(),
            (Stage::Ended(_), 1) => message!("Found 1 generation back."),
            (Stage::Ended(_), _) => message!("Found {0} generations back.", depth),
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

#[cfg(test)]
mod tests {
    use super::*;
    use lifeforms_core::testing::{oracle, world};
    use lifeforms_render::PaletteName;

    fn searched(subject: Subject, is_done: impl Fn(&Backwards) -> bool) -> Backwards {
        let jobs = Jobs::new(|| {});
        let mut backwards = Backwards::new(&jobs);
        backwards.turn_to(subject);
        backwards.find();
        while backwards.is_searching() && !is_done(&backwards) {
            jobs.wait(Duration::from_millis(50));
            backwards.poll();
        }
        backwards
    }

    #[test]
    fn a_stopped_search_keeps_an_ancestor_of_the_word() {
        let board = world("OO", "LifeHistory", "T100,100");
        let subject = Subject::Word { text: "Hi", board: &board };
        let mut backwards = searched(subject, |it| it.ancestor().is_some_and(|it| it.depth() > 1));
        backwards.stop();
        assert!(!backwards.is_searching());
        let depth = backwards.ancestor().unwrap().depth();
        let status = backwards.status().unwrap().to_string();
        assert_eq!(status, format!("Found {depth} generations back."));
        let document = backwards.document().unwrap();
        assert_eq!(document.name, "Ancestor of Hi");
        assert_eq!(document.comments, format!("Becomes \"Hi\" at generation {depth}."));
        let last = oracle::advance(&document.world, depth as u64);
        assert_eq!(last.pattern(), subject.preview().unwrap().pattern());
        assert_eq!(backwards.ancestor().unwrap().frames().last(), Some(&last));
        let animation = backwards.animation(PaletteName::Ocean.palette(false)).unwrap();
        assert_eq!(animation.generations, Some(depth as u64 + 1));
    }

    #[test]
    fn neither_another_word_nor_another_search_loses_an_ancestor() {
        let board = world("", "Life", "");
        let word = |text| Subject::Word { text, board: &board };
        let mut backwards = searched(word("Zoë"), |it| it.depth() > 2);
        backwards.stop();
        let found = backwards.document().unwrap().world;
        for text in ["Zoëx", "Zoë@"] {
            backwards.turn_to(word(text));
            assert_eq!(backwards.document(), None);
        }
        for text in ["ZOE", "Zoe\u{308}"] {
            backwards.turn_to(word(text));
            assert_eq!(backwards.document().unwrap().world, found);
        }
        backwards.turn_to(word("Zoë"));
        backwards.find();
        assert!(backwards.is_searching());
        assert_eq!(backwards.document().unwrap().world, found);
    }

    #[test]
    fn the_status_says_why_there_is_no_ancestor() {
        for (world, words) in [
            (world("O", "Life", "P1,1"), "no past"),
            (world("OOO OOO OOO", "B8/S", ""), "Garden of Eden"),
            (world("O", "Brian's Brain", ""), "two states"),
            (world("", "Life", ""), "no cells"),
        ] {
            let backwards = searched(Subject::Drawing { world: &world, name: "" }, |_| false);
            let status = backwards.status().unwrap().to_string();
            assert!(status.contains(words), "{status}");
            assert_eq!(backwards.document(), None);
        }
    }
}
