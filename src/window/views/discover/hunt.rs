//! The soup hunt and its gallery.

use crate::window::prelude::*;
use crate::window::ui::{self, DropdownItem, PatternRow, RowAction};
use crate::window::widgets::pattern_rows::{self, Item, Rows};
use lifeforms_format::Document;
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::Source;
use lifeforms_workbench::discover::SearchKind;
use lifeforms_workbench::discover::hunt::{Find, Hunt, Section, SoupSymmetry};
use std::cell::Cell;

/// The size of a card's picture, in logical pixels.
const PICTURE: [f64; 2] = [148.0, 96.0];

/// The choices above the gallery. `None` shows every section.
type Filters = [Option<Section>; 4];
const OF_HUNT: Filters =
    [None, Some(Section::Rarest), Some(Section::LongestLived), Some(Section::Growing)];
const OF_SURVEY: Filters =
    [None, Some(Section::Spaceships), Some(Section::Oscillators), Some(Section::StillLifes)];

struct Gallery {
    cards: Rc<Rows<Find>>,
    filter: Cell<Option<Section>>,
    filters: LastSeen<Filters>,
    sections: LastShown<Filters>,
    filled: LastShown<(u64, Option<Section>, ThumbnailLook)>,
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<ui::Hunt>();
    let gallery = &Rc::new(Gallery {
        cards: Rows::new(),
        filter: Cell::new(None),
        filters: LastSeen::new(),
        sections: LastShown::new(),
        filled: LastShown::new(),
    });
    panel.set_cards(gallery.cards.model());
    shell.on_language(|shell| {
        let symmetries = SoupSymmetry::all().map(symmetry_item);
        shell.app().global::<ui::Hunt>().set_symmetries(model_of(symmetries));
    });
    shell.on_change(handler!(gallery, move |shell| {
        if super::is_shown(shell, SearchKind::Soups) {
            gallery.show(shell);
            show_form(shell);
        }
    }));
    panel.on_symmetry_chosen(handler!(shell, move |index| {
        let Some(symmetry) = SoupSymmetry::all().nth(index as usize) else { return };
        shell.run_now(Command::SetSoupSymmetry(symmetry));
    }));
    let on_chosen = gallery.clone();
    panel.on_section_chosen(handler!(shell, move |index| {
        let filters = filters_of(&shell.workbench().discover.hunt);
        on_chosen.filter.set(filters.get(index as usize).copied().flatten());
        on_chosen.show(&shell);
        rewind(&shell);
    }));
    panel.on_survey_closed(handler!(shell, move || shell.run_now(Command::CloseSurvey)));
    panel.on_forgotten(handler!(shell, move || shell.run_now(Command::ForgetFinds)));
    let cards = gallery.cards.clone();
    panel.on_act(handler!(shell, move |card, action| {
        if let Some(find) = cards.item(card) {
            act_on(&shell, find, action);
        }
    }));
}

pub(super) fn symmetry_item(symmetry: SoupSymmetry) -> DropdownItem {
    DropdownItem {
        title: localised(&symmetry.message()),
        note: symmetry.code().into(),
        ..DropdownItem::default()
    }
}

fn act_on(shell: &Rc<Shell>, find: Find, action: RowAction) {
    let source = |document| Source::Found(Box::new(document));
    match action {
        RowAction::Open => shell.run(Command::OpenListed(source(find.soup))),
        RowAction::Stamp => shell.run(Command::StampListed(source(Document::new(find.picture)))),
        RowAction::Read | RowAction::Rename | RowAction::Delete | RowAction::CopyCode => {}
    }
}

fn filters_of(hunt: &Hunt) -> Filters {
    if hunt.is_survey() { OF_SURVEY } else { OF_HUNT }
}

fn filter_name(filter: Option<Section>) -> Message {
    match filter {
        None => message!("All"),
        Some(Section::Rarest) => message!("Rarest"),
        Some(Section::LongestLived) => message!("Longest-lived"),
        Some(Section::Growing) => message!("Growing"),
        Some(Section::Spaceships) => message!("Spaceships"),
        Some(Section::Oscillators) => message!("Oscillators"),
        Some(Section::StillLifes) => message!("Still lifes"),
    }
}

/// Shows the gallery from its top.
fn rewind(shell: &Shell) {
    let app = shell.app();
    let panel = app.global::<ui::Hunt>();
    panel.set_turns(panel.get_turns().wrapping_add(1));
}

impl Gallery {
    fn show(&self, shell: &Shell) {
        let (app, workbench) = (shell.app(), shell.workbench());
        let panel = app.global::<ui::Hunt>();
        let hunt = &workbench.discover.hunt;
        let filters = filters_of(hunt);
        self.filters.update(filters, |_| self.filter.set(None));
        self.sections.update(filters, |filters| {
            panel.set_sections(model_of(filters.map(|filter| localised(&filter_name(filter)))));
        });
        let filter = self.filter.get();
        panel.set_section(filters.iter().position(|it| *it == filter).unwrap_or(0) as i32);
        let look = pattern_rows::showcase_look(shell, PICTURE);
        self.filled.update((hunt.revision(), filter, look), |_| {
            let is_wanted = |find: &&Find| filter.is_none_or(|section| section == find.section);
            self.cards.show(hunt.finds().iter().filter(is_wanted).cloned().collect(), look);
            if hunt.finds().is_empty() {
                rewind(shell);
            }
        });
    }
}

fn show_form(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<ui::Hunt>();
    let hunt = &workbench.discover.hunt;
    let has_finds = !hunt.finds().is_empty();
    let symmetry = SoupSymmetry::all().position(|it| it == hunt.symmetry());
    panel.set_symmetry(symmetry.unwrap_or(0) as i32);
    panel.set_is_hunting(hunt.is_hunting());
    panel.set_is_survey(hunt.is_survey());
    panel.set_can_hunt(hunt.can_hunt());
    panel.set_can_forget(has_finds && !hunt.is_survey() && !hunt.is_hunting());
    panel.set_headline(one_line(&localised(&hunt.status())));
    panel.set_detail(match (has_finds, hunt.is_survey()) {
        (false, _) => Default::default(),
        (true, true) => text!("Stamp adds one to your board."),
        (true, false) => text!("Click a find to run its soup. Finds are kept."),
    });
    panel.set_when_empty(match (has_finds, hunt.is_hunting()) {
        _ if !hunt.can_hunt() => text!("Switch to Life, or choose another game."),
        (true, _) => text!("None of these has been found."),
        (false, true) => text!("Nothing yet…"),
        (false, false) if hunt.is_survey() => text!("Nothing was found."),
        (false, false) => text!("Press Hunt, and what the soups leave will gather here."),
    });
}

impl Item for Find {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        PatternRow {
            title: localised(&self.title),
            detail: localised(&self.detail),
            thumbnail: image_of(&look.draw(&self.picture)),
            can_open: true,
            ..PatternRow::default()
        }
    }
}
