//! The choices of each submenu.

use super::command::Choice;
use crate::message::{Worded, message, shortened};
use crate::number::grouped;
use crate::render::PaletteName;
use crate::rule::game_name;
use crate::store::{Entry, Mirror, Theme};
use crate::workbench::Workbench;
use crate::workbench::commands::load::{self, Source, file_name};
use std::path::PathBuf;
use std::sync::Arc;

pub fn recent_files(workbench: &Workbench) -> Vec<Choice> {
    let choice = |path: PathBuf| {
        Choice::new(file_name(&path).message(), move |workbench| workbench.open(path))
    };
    workbench.settings.recent_files.iter().cloned().map(choice).collect()
}

pub fn recent_boards(workbench: &Workbench) -> Vec<Choice> {
    let choice = |entry: &Arc<Entry>| {
        let source = Source::RecentBoard(entry.path.clone());
        let open = move |workbench: &mut Workbench| load::open_listed(&mut workbench.board, source);
        let title = shortened(&entry.title);
        let Some(Ok(preview)) = &entry.preview else { return Choice::new(title.message(), open) };
        let game = game_name(&preview.rule);
        let name = message!("{0} · {1} · population {2}", title, game, grouped(preview.population));
        Choice::new(name, open).with_icon(preview.thumbnail.clone())
    };
    workbench.library.recent_boards().iter().map(choice).collect()
}

pub fn mirrors(workbench: &Workbench) -> Vec<Choice> {
    let choice = |name, mirror| {
        Choice::new(name, move |workbench| workbench.settings.mirror = mirror)
            .ticked(workbench.settings.mirror == mirror)
    };
    vec![
        choice(message!("Off"), Mirror::Off),
        choice(message!("Left and Right"), Mirror::LeftRight),
        choice(message!("Four-Way"), Mirror::FourWay),
        choice(message!("Eight-Way"), Mirror::EightWay),
    ]
}

pub fn palettes(workbench: &Workbench) -> Vec<Choice> {
    let choice = |palette| {
        let name = match palette {
            PaletteName::Ocean => message!("Ocean"),
            PaletteName::Meadow => message!("Meadow"),
            PaletteName::Ember => message!("Ember"),
            PaletteName::Ink => message!("Ink"),
            PaletteName::ColourBlind => message!("Colour-Blind Safe"),
        };
        Choice::new(name, move |workbench| workbench.settings.palette = palette)
            .ticked(workbench.settings.palette == palette)
    };
    PaletteName::ALL.into_iter().map(choice).collect()
}

pub fn themes(workbench: &Workbench) -> Vec<Choice> {
    let choice = |name, theme| {
        Choice::new(name, move |workbench| workbench.settings.theme = theme)
            .ticked(workbench.settings.theme == theme)
    };
    vec![
        choice(message!("System"), Theme::System),
        choice(message!("Light"), Theme::Light),
        choice(message!("Dark"), Theme::Dark),
    ]
}
