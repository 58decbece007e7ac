//! The dialog that lists the patterns of a zip or a text.

use super::modal;
use crate::window::language;
use crate::window::prelude::*;
use crate::window::ui::{BundleMembers, DialogKind, Dialogs, PatternRow, RowAction};
use crate::window::widgets::pattern_rows::{self, Item, Rows, Same};
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::history::Origin;
use lifeforms_workbench::wording::member_name;
use lifeforms_workbench::{Chosen, ListedMember, MemberChoice, Purpose, file_name};
use std::cell::{Cell, RefCell};

pub fn open(shell: &Rc<Shell>, choice: MemberChoice) {
    let app = shell.app();
    let fields = app.global::<BundleMembers>();
    let rows = Rows::<ListedMember>::new();
    fields.set_source(one_line(&choice.purpose.path().map(file_name).unwrap_or_default()));
    fields.set_count(choice.bundle.members().len() as i32);
    fields.set_search(SharedString::new());
    fields.set_rows(rows.model());

    // Enter in the search field takes the first match.
    let picked = Rc::new(Cell::new((0, RowAction::Open)));
    let clicked = picked.clone();
    fields.on_act(handler!(shell, move |index, action| {
        if matches!(action, RowAction::Open | RowAction::Stamp) {
            clicked.set((index, action));
            shell.app().global::<Dialogs>().invoke_accepted();
        }
    }));

    let choice = RefCell::new(choice);
    let shown = LastShown::new();
    modal::open(shell, DialogKind::Bundle, move |shell| {
        let (index, action) = picked.get();
        let mut choice = choice.borrow_mut();
        let search = shell.app().global::<BundleMembers>().get_search();
        let look = pattern_rows::look(shell, pattern_rows::SMALL);
        shown.update((Same(choice.listing().clone()), search, look), |(listing, search, _)| {
            let language = language::current();
            let found = listing.0.iter().filter(|it| it.matches(search, &*language));
            rows.show(found.cloned().collect(), look);
        });
        let Some(listed) = rows.item(index) else {
            return Err(text!("No pattern here has that name."));
        };
        let chosen = Chosen::Member(choice.bundle.clone(), listed.member);
        let purpose = match action {
            RowAction::Stamp => Purpose::Stamp { path: None, origin: Origin::Given },
            _ => choice.purpose.clone(),
        };
        Ok(modal::answer(SharedString::new(), Command::OpenChosen(chosen, purpose)))
    });
}

impl Item for ListedMember {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        let mut row = PatternRow {
            title: one_line(&localised(&member_name(&self.member))),
            can_open: true,
            ..PatternRow::default()
        };
        let place = match self.member.line {
            Some(line) => text!("Line {0}", line),
            None => one_line(self.member.folder()),
        };
        let mut details = vec![place];
        match &self.preview {
            None => {}
            Some(Ok(preview)) => {
                details.push(phrases::game(&preview.rule));
                details.push(phrases::population(preview.population));
                row.thumbnail = image_of(&preview.thumbnail.draw(look));
            }
            Some(Err(cause)) => {
                details.push(one_line(&sentence(cause)));
                row.is_damaged = true;
                row.can_open = false;
            }
        }
        PatternRow { detail: joined(details, " · "), ..row }
    }
}
