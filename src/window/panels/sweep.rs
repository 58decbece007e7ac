//! The outcomes of a sweep, and its filters.

use crate::window::prelude::*;
use crate::window::ui::{self, DropdownItem, PatternRow};
use crate::window::widgets::pattern_rows::{self, Item, Rows, Same};
use lifeforms_analysis::{MAX_REACH, SweepFilter, title};
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::{Card, Gallery, MIN_REACH, Sweeper};
use std::cell::RefCell;

/// The size of an outcome's picture, in logical pixels.
const PICTURE: [f64; 2] = [72.0, 52.0];

#[derive(Clone)]
struct Row {
    card: Card,
    is_chosen: bool,
}

/// A filter that the list offers, apart from whether the piece survives.
#[derive(Clone, PartialEq)]
struct Question {
    filter: SweepFilter,
    item: DropdownItem,
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<ui::Sweep>();
    let rows = Rows::new();
    let questions: Rc<RefCell<Vec<Question>>> = Rc::default();
    panel.set_outcomes(rows.model());
    panel.set_min_reach(MIN_REACH as i32);
    panel.set_max_reach(MAX_REACH as i32);
    let (listed, shown, asked) = (questions.clone(), LastShown::new(), LastShown::new());
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let (panel, sweeper) = (app.global::<ui::Sweep>(), &workbench.board.sweeper);
        panel.set_is_open(sweeper.is_open());
        let Some(gallery) = sweeper.gallery() else { return };
        panel.set_has_edges(!workbench.board.world().topology().is_infinite());
        show_state(&panel, sweeper, gallery);
        let (chosen, look) = (sweeper.chosen(), pattern_rows::look(shell, PICTURE));
        shown.update((Same(gallery.clone()), chosen.cloned(), look), |_| {
            let is_chosen = |card: &Card| chosen == Some(&card.outcome.fate);
            let row = |card: &Card| Row { is_chosen: is_chosen(card), card: card.clone() };
            rows.show(gallery.cards.iter().map(row).collect(), look);
        });
        // New finds would shift the open list under the pointer.
        if !panel.get_is_list_open()
            && asked.has_changed((Same(gallery.clone()), sweeper.filter().clone()))
        {
            show_questions(&panel, sweeper.filter(), gallery, &mut listed.borrow_mut());
        }
    });
    panel.on_list_closed(handler!(shell, move || shell.refresh()));
    panel.on_question_chosen(handler!(shell, move |index| {
        let Some(question) = questions.borrow().get(index as usize).cloned() else { return };
        change_filter(&shell, |old| SweepFilter { survives: old.survives, ..question.filter });
    }));
    panel.on_survives_toggled(handler!(shell, move || {
        change_filter(&shell, |old| SweepFilter { survives: !old.survives, ..old });
    }));
    panel.on_reach_edited(handler!(shell, move |reach: i32| {
        shell.run_now(Command::SetSweepReach(reach.unsigned_abs()));
    }));
    panel.on_edges_toggled(handler!(shell, move || shell.run_now(Command::ToggleSweepEdges)));
    panel.on_outcome_chosen(handler!(shell, move |place| {
        shell.run_now(Command::ChooseOutcome(place as usize));
    }));
    panel.on_stopped(handler!(shell, move || shell.run_now(Command::Stop)));
    panel.on_closed(handler!(shell, move || shell.run_now(Command::CloseSweep)));
}

fn change_filter(shell: &Rc<Shell>, change: impl FnOnce(SweepFilter) -> SweepFilter) {
    let filter = change(shell.workbench().board.sweeper.filter().clone());
    shell.run_now(Command::FilterSweep(filter));
    let app = shell.app();
    let panel = app.global::<ui::Sweep>();
    panel.set_turns(panel.get_turns().wrapping_add(1));
}

fn show_state(panel: &ui::Sweep, sweeper: &Sweeper, gallery: &Gallery) {
    panel.set_survives(sweeper.filter().survives);
    panel.set_reach(sweeper.reach as i32);
    panel.set_counts_edges(sweeper.counts_edges);
    panel.set_is_searching(sweeper.is_searching());
    panel.set_is_unfinished(sweeper.is_unfinished());
    panel.set_done(gallery.placements.map_or(-1.0, |all| gallery.tried as f32 / all.max(1) as f32));
    panel.set_status(status(sweeper, gallery));
    panel.set_when_empty(match (sweeper.problem(), gallery.placements) {
        (Some(problem), _) => phrases::sentence(problem),
        _ if sweeper.is_working() => text!("Nothing yet…"),
        (_, Some(0)) => text!("There is no room for it within reach."),
        _ if sweeper.is_unfinished() => text!("None was found before it stopped."),
        _ => text!("No placement within reach does that."),
    });
    panel.set_advice(match (sweeper.chosen(), gallery.cards.is_empty()) {
        (_, true) => SharedString::new(),
        (Some(_), false) => text!("Each tinted cell gives the same. Click one to go there."),
        (None, false) => text!("Click an outcome to move the piece there."),
    });
}

fn status(sweeper: &Sweeper, gallery: &Gallery) -> SharedString {
    let outcomes = message!("{n} outcome" | "{n} outcomes" % gallery.outcomes);
    let Some(placements) = gallery.placements else {
        return if sweeper.is_searching() {
            text!("Listing the places…")
        } else {
            text!("No sweep")
        };
    };
    if gallery.tried < placements {
        return text!(
            "{0} · tried {1} of {2}",
            outcomes,
            grouped(gallery.tried),
            grouped(placements)
        );
    }
    let placements = message!("{n} placement" | "{n} placements" % placements);
    let sentences = [
        Some(text!("{0} from {1}.", outcomes, placements)),
        (gallery.outcomes > gallery.cards.len())
            .then(|| text!("The commonest {0} are listed.", grouped(gallery.cards.len() as u64)))
            .or((gallery.misses > 0)
                .then(|| text!("Nothing meets in {0}.", grouped(gallery.misses)))),
        sweeper.is_of_view().then(|| text!("Only the cells in view count.")),
    ];
    phrases::sentences(sentences.into_iter().flatten())
}

fn show_questions(
    panel: &ui::Sweep,
    filter: &SweepFilter,
    gallery: &Gallery,
    listed: &mut Vec<Question>,
) {
    let questions = questions(filter, gallery);
    let asked = SweepFilter { survives: false, meets: false, ..filter.clone() };
    let place = questions.iter().position(|question| question.filter == asked);
    if *listed != questions {
        panel.set_questions(model_of(questions.iter().map(|question| question.item.clone())));
        *listed = questions;
    }
    panel.set_question(place.unwrap_or(0) as i32);
}

/// Those that have an answer so far, and the one that is being asked.
fn questions(filter: &SweepFilter, gallery: &Gallery) -> Vec<Question> {
    let any = SweepFilter::default;
    let question =
        |filter, title| Question { filter, item: DropdownItem { title, ..Default::default() } };
    let vanishes =
        if filter.survives { text!("Only the piece is left") } else { text!("Nothing is left") };
    let general = vec![
        question(any(), text!("Every outcome")),
        question(SweepFilter { emits: true, ..any() }, text!("Emits a glider or a ship")),
        question(SweepFilter { vanishes: true, ..any() }, vanishes),
    ];
    let mut periods = gallery.periods.clone();
    periods.extend(filter.period.filter(|period| !gallery.periods.contains(period)));
    let periods = periods.into_iter().map(|period| {
        question(
            SweepFilter { period: Some(period), ..any() },
            text!("Period {0}", grouped(period)),
        )
    });
    let mut objects: Vec<(String, Message)> = (gallery.objects.iter())
        .map(|it| match it.name {
            Some(name) => (name.to_owned(), title(it.name, it.kind)),
            None => (it.apgcode.clone(), lifeforms_core::shortened(&it.apgcode).message()),
        })
        .collect();
    let unlisted = filter.makes.clone().filter(|it| objects.iter().all(|(name, _)| name != it));
    objects.extend(unlisted.map(|name| (name.clone(), translated(&name).message())));
    let objects = objects.into_iter().map(|(name, title)| {
        question(SweepFilter { makes: Some(name), ..any() }, text!("Makes: {0}", title))
    });
    let mut questions = general;
    for mut group in [Vec::from_iter(periods), Vec::from_iter(objects)] {
        if let Some(first) = group.first_mut() {
            first.item.has_divider = true;
        }
        questions.extend(group);
    }
    questions
}

impl Item for Row {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        let Card { outcome, picture } = &self.card;
        let count = text!("{n} placement" | "{n} placements" % outcome.count);
        let detail = match outcome.survivals {
            0 => count,
            all if all == outcome.count => joined([count, text!("piece survives")], " · "),
            some => text!("Piece survives in {0} of {1}", grouped(some), grouped(outcome.count)),
        };
        PatternRow {
            title: self.title(look),
            detail,
            thumbnail: image_of(&look.draw(picture)),
            can_open: true,
            is_chosen: self.is_chosen,
            ..PatternRow::default()
        }
    }

    fn title(&self, _: &ThumbnailLook) -> SharedString {
        phrases::capitalised(&*self.card.outcome.fate)
    }
}
