//! The creatures that have appeared on the user's own boards.

use crate::window::prelude::*;
use crate::window::ui::{Collection, PatternRow, Theme};
use crate::window::widgets::pattern_rows::{self, Item, Rows};
use lifeforms_analysis::ObjectKind;
use lifeforms_render::{Colour, Palette, ThumbnailLook};
use lifeforms_workbench::{Notice, Specimen};

/// The size of a creature's picture, in logical pixels.
const PICTURE: [f64; 2] = [120.0, 68.0];

#[derive(Clone)]
struct Card {
    specimen: Specimen,
    /// The colours of a silhouette's ground and of its cells.
    shadow: [Colour; 2],
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Collection>();
    let cards = Rows::<Card>::new();
    panel.set_creatures(cards.model());
    let listed = cards.clone();
    panel.on_opened(handler!(shell, move |index| match listed.item(index).map(|it| it.specimen) {
        Some(Specimen { creature, is_found: true, .. }) => {
            shell.run(Command::OpenCreature(creature));
        }
        _ => shell.notify(Notice::brief(message!(
            "Still to find. Draw this shape in Play, or run a Random board until one turns up."
        ))),
    }));
    let shown = LastShown::new();
    shell.on_change_throttled(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let (panel, collection) = (app.global::<Collection>(), &workbench.collection);
        panel.set_found_count(collection.found().len() as i32);
        panel.set_new_count(collection.unseen().len() as i32);
        if !shell.shows(Screen::Learn) {
            return;
        }
        let theme = app.global::<Theme>();
        let shadow = [theme.get_window(), theme.get_disabled_text()]
            .map(|it| [it.red(), it.green(), it.blue()]);
        let look = pattern_rows::showcase_look(shell, PICTURE);
        shown.update((collection.revision(), look, shadow), |_| {
            let specimens = collection.specimens();
            panel.set_progress(progress(&specimens));
            let card = |specimen| Card { specimen, shadow };
            cards.show(Vec::from_iter(specimens.into_iter().map(card)), look);
        });
    });
}

fn progress(specimens: &[Specimen]) -> SharedString {
    let found = specimens.iter().filter(|it| it.is_found).count();
    match specimens.len() - found {
        _ if found == 0 => text!(
            "Nothing yet. In Play, draw something or press Random, then Start. Whatever appears comes here."
        ),
        0 => text!(
            "You have found all the common ones, and {0} in all. Rarer ones are out there.",
            found
        ),
        left => text!(
            "You have found {0}. The grey shape is a common one still to find."
                | "You have found {0}. The {n} grey shapes are common ones still to find." % left,
            found
        ),
    }
}

impl Item for Card {
    fn row(&self, look: &ThumbnailLook) -> PatternRow {
        let Specimen { creature, world, is_found, is_new } = &self.specimen;
        let [background, alive] = self.shadow;
        let silhouette = Palette { background, outside: background, alive, ..look.palette };
        let palette = if *is_found { look.palette } else { silhouette };
        let kind = phrases::title(None, creature.kind);
        let name = creature.name.as_deref().map(|name| one_line(&translated(name)));
        let game =
            (*world.rule() != lifeforms_core::Rule::life()).then(|| phrases::game(world.rule()));
        let nature = match creature.kind {
            ObjectKind::StillLife => text!("never changes"),
            ObjectKind::Spaceship => text!("travels"),
            _ => text!("repeats every {0}", grouped(creature.period)),
        };
        PatternRow {
            title: if *is_found { name.unwrap_or(kind) } else { text!("Still to find") },
            detail: joined([nature].into_iter().chain(game), " · "),
            thumbnail: image_of(&ThumbnailLook { palette, ..*look }.draw(world)),
            can_open: *is_found,
            is_chosen: *is_new,
            ..PatternRow::default()
        }
    }
}
