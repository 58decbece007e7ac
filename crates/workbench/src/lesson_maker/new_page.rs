//! Makes a page of a board or a listed pattern, with the view and the pace that suit it.

use crate::prelude::*;
use crate::store::{Favourite, MAX_CAPTION_CHARS, MAX_TITLE_CHARS, Page, cut_to, read_options};
use crate::{Brought, Source, notes, wording};
use lifeforms_analysis::{Show, area_covered};
use lifeforms_core::Cancel;

/// A larger pattern is fitted to the window, and is not run to see where it goes.
const MAX_CELLS_FRAMED: u128 = 2000;

pub struct NewPage {
    pub page: Page,
    /// What the pattern said of itself. That often tells how it ends, so it is only on offer.
    pub notes: String,
}

/// The caption that a page begins with.
pub fn first_caption(board: &World) -> String {
    if board.pattern().is_empty() { wording::EMPTY_PAGE } else { wording::NEW_PAGE }.into()
}

/// A pattern with what it brings to a board.
pub fn read(
    source: Source,
    config: &Path,
    cancel: &Cancel,
) -> Result<(Document, Brought), FileError> {
    Ok(match source {
        Source::File(path) | Source::RecentBoard(path) => {
            let Favourite { reading, framing, .. } = Favourite::open(&path, &read_options(config))?;
            (reading.document, Brought { framing, ..Brought::default() })
        }
        Source::Classic(classic) => {
            let document = classic.document();
            let brought = Brought::for_show(&document.world, classic.show(cancel));
            (document, brought)
        }
        Source::Found(document) => (*document, Brought::default()),
    })
}

impl NewPage {
    /// The pace is filled in from the teacher's settings, so that it is the same for every pupil.
    pub fn of(
        (document, brought): (Document, Brought),
        heading: &str,
        settings: &Settings,
        cancel: &Cancel,
    ) -> Self {
        let pace = brought.pace.in_force(settings);
        let Brought { framing, widens_to, .. } = match brought.framing {
            Some(_) => brought,
            None => view_of_run(&document.world, pace.generations.into(), cancel),
        };
        let notes = cut_to(&notes::story(&document.name, &document.comments), MAX_CAPTION_CHARS);
        let name = cut_to(heading, MAX_TITLE_CHARS);
        let document = Document { name, comments: first_caption(&document.world), ..document };
        Self { page: Page { framing, widens_to, pace: pace.into(), ..Page::new(document) }, notes }
    }
}

/// In a whole world, a few cells would be specks to a class.
fn view_of_run(world: &World, generations: u64, cancel: &Cancel) -> Brought {
    if world.pattern().population() > MAX_CELLS_FRAMED {
        return Brought::default();
    }
    let area = area_covered(world, generations, cancel).or(world.pattern().bounds());
    let show = Show { generations, speed: 1, area: area.unwrap_or(Rect::centred(1, 1)) };
    Brought::for_show(world, show)
}
