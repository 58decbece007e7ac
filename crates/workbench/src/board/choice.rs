//! A file or a text that cannot go on the board until the user has said how to read it.

use super::Purpose;
use crate::prelude::*;
use crate::store::Preview;
use crate::wording::member_name;
use lifeforms_core::{Language, folded};
use lifeforms_format::{Bundle, Contents, Doubt, Member, Photo, Reading, Tracing};

/// Dropping it leaves the board as it is.
pub enum Choice {
    Reading(ReadingChoice),
    Tracing(Box<TracingChoice>),
    Member(Box<MemberChoice>),
}

/// One of two readings.
pub struct ReadingChoice {
    pub doubt: Box<Doubt>,
    pub purpose: Purpose,
}

/// The user's answer to a [`Choice`].
#[derive(Clone, Debug)]
pub enum Chosen {
    Reading(Box<Reading>),
    Tracing(Photo, Tracing),
    Member(Arc<Bundle>, Member),
}

type Traced = Result<Reading, Message>;

/// How to trace a photo.
pub struct TracingChoice {
    pub photo: Photo,
    pub purpose: Purpose,
    jobs: Jobs,
    running: Option<(Tracing, Job<Traced>)>,
    latest: Option<(Tracing, Traced)>,
}

impl TracingChoice {
    pub(crate) fn new(photo: Photo, purpose: Purpose, jobs: &Jobs) -> Self {
        Self { photo, purpose, jobs: jobs.clone(), running: None, latest: None }
    }

    /// The latest tracing that is ready. Call it again as jobs finish, until it is the wanted one.
    ///
    /// Only one is made at a time, so a dragged slider neither piles up work nor blanks the preview.
    pub fn preview(&mut self, wanted: Tracing) -> Option<&(Tracing, Traced)> {
        if let Some((tracing, job)) = &mut self.running
            && let Some(traced) = job.latest()
        {
            self.latest = Some((*tracing, traced));
            self.running = None;
        }
        if self.running.is_none() && self.latest.as_ref().is_none_or(|latest| latest.0 != wanted) {
            let photo = self.photo.clone();
            let job = self.jobs.spawn(move |_| Ok(photo.trace(wanted).map_err(|it| it.message())));
            self.running = Some((wanted, job));
        }
        self.latest.as_ref()
    }
}

/// Larger members are listed without being read. In bytes.
const MAX_PREVIEWED_BYTES: u64 = 4 << 20;
const REPORT_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct ListedMember {
    pub member: Member,
    /// Or what is wrong with it. `None` if it is unread, or will raise a question of its own.
    pub preview: Option<Result<Preview, Message>>,
}

type Listing = Arc<Vec<ListedMember>>;

/// Which of a bundle's patterns to open.
pub struct MemberChoice {
    pub bundle: Arc<Bundle>,
    pub purpose: Purpose,
    listing: Listing,
    previewing: Job<Listing>,
}

impl MemberChoice {
    pub(crate) fn new(bundle: Bundle, purpose: Purpose, jobs: &Jobs) -> Self {
        let unread = |member: &Member| ListedMember { member: member.clone(), preview: None };
        let mut filling: Vec<ListedMember> = bundle.members().iter().map(unread).collect();
        let listing = Arc::new(filling.clone());
        let outlined = bundle.clone().giving_outlines();
        let previewing = jobs.spawn(move |worker| {
            let mut reported = Instant::now();
            for index in 0..filling.len() {
                worker.cancel.check()?;
                filling[index].preview = preview(&outlined, &filling[index].member);
                if reported.elapsed() >= REPORT_EVERY {
                    worker.send_partial(Arc::new(filling.clone()));
                    reported = Instant::now();
                }
            }
            Ok(Arc::new(filling))
        });
        Self { bundle: Arc::new(bundle), purpose, listing, previewing }
    }

    /// Every member, with the previews that are ready. Call it again as jobs report.
    pub fn listing(&mut self) -> &Listing {
        if let Some(listing) = self.previewing.latest() {
            self.listing = listing;
        }
        &self.listing
    }
}

impl ListedMember {
    /// Whether its path, its name or its code has every word of a search, whatever the case and the accents.
    pub fn matches(&self, search: &str, language: &dyn Language) -> bool {
        let name = member_name(&self.member).translated(language);
        let path = folded(&format!("{} {name} {}", self.member.path, self.member.code));
        folded(search).split_whitespace().all(|word| path.contains(word))
    }
}

fn preview(bundle: &Bundle, member: &Member) -> Option<Result<Preview, Message>> {
    if member.size > MAX_PREVIEWED_BYTES {
        return None;
    }
    match bundle.examine_member(member) {
        Ok(Contents::Pattern(reading)) => Some(Ok(Preview::of(&reading.document.world))),
        Ok(_) => None,
        Err(error) => Some(Err(error.message())),
    }
}
