//! A bundle whose patterns are listed for the user to choose from.

use super::incoming::Purpose;
use crate::store::Preview;
use lifeforms_core::{Job, Jobs, Message, Worded};
use lifeforms_format::{Bundle, Contents, Member};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Larger members are listed without being read. In bytes.
const LARGEST_PREVIEWED: u64 = 4 << 20;
const REPORT_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct ListedMember {
    pub member: Member,
    /// Or what is wrong with it. `None` if it is unread, or will raise a question of its own.
    pub preview: Option<Result<Preview, Message>>,
}

type Listing = Arc<Vec<ListedMember>>;

pub struct MemberChoice {
    pub bundle: Arc<Bundle>,
    pub purpose: Purpose,
    listing: Listing,
    previewing: Job<Listing>,
}

impl MemberChoice {
    pub(super) fn new(bundle: Bundle, purpose: Purpose, jobs: &Jobs) -> Self {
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
    /// Whether its path has every word of a search, in any letter case.
    pub fn matches(&self, search: &str) -> bool {
        let path = self.member.path.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| path.contains(word))
    }
}

fn preview(bundle: &Bundle, member: &Member) -> Option<Result<Preview, Message>> {
    if member.size > LARGEST_PREVIEWED {
        return None;
    }
    match bundle.examine_member(member) {
        Ok(Contents::Pattern(reading)) => Some(Ok(Preview::of(&reading.document.world))),
        Ok(_) => None,
        Err(error) => Some(Err(error.message())),
    }
}
