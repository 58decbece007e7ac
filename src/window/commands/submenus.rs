//! The choices of each submenu.

use super::command::Choice;
use lifeforms_core::message::{Worded, message};
use lifeforms_render::PaletteName;
use lifeforms_workbench::commands::load::file_name;
use lifeforms_workbench::commands::selection;
use lifeforms_workbench::store::{Mirror, Theme};
use lifeforms_workbench::{PasteMode, Workbench};
use std::path::PathBuf;

pub fn recent_files(workbench: &Workbench) -> Vec<Choice> {
    let choice = |path: PathBuf| {
        Choice::new(file_name(&path).message(), move |workbench| workbench.open(path))
    };
    workbench.settings.recent_files.iter().cloned().map(choice).collect()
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

pub fn paste_modes(workbench: &Workbench) -> Vec<Choice> {
    let choice = |name, mode| {
        Choice::new(name, move |workbench| selection::set_paste_mode(&mut workbench.board, mode))
            .ticked(workbench.board.editor.paste_mode == mode)
    };
    vec![
        choice(message!("Or: Add"), PasteMode::Or),
        choice(message!("Copy: Replace"), PasteMode::Copy),
        choice(message!("Xor: Toggle"), PasteMode::Xor),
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
