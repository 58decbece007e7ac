//! Which files of `docs/` are in Help, and in what order.

use lifeforms_core::{Message, message};

pub struct Source {
    pub file: &'static str,
    pub markdown: &'static str,
    /// Short enough for the list of pages.
    pub title: Message,
}

macro_rules! page {
    ($file:literal, $title:expr) => {
        Source {
            file: $file,
            markdown: include_str!(concat!("../../../docs/", $file)),
            title: $title,
        }
    };
}

macro_rules! picture {
    ($file:literal) => {
        ($file, include_bytes!(concat!("../../../docs/", $file)))
    };
}

/// Of any other picture, such as an animation, Help shows only the caption.
pub static PICTURES: &[(&str, &[u8])] = &[
    picture!("discover.png"),
    picture!("learn.png"),
    picture!("library.png"),
    picture!("rule-dialog.png"),
    picture!("window.png"),
];

pub fn groups() -> Vec<(Message, Vec<Source>)> {
    let first_steps = vec![
        page!("guide.md", message!("Guide")),
        page!("learn.md", message!("Learn")),
        page!("workshop.md", message!("The workshop")),
        page!("analysis.md", message!("Objects and forecasts")),
        page!("languages.md", message!("Languages")),
        page!("install.md", message!("Installing")),
    ];
    let teaching = vec![
        page!("classroom.md", message!("The classroom")),
        page!("homework.md", message!("Homework")),
    ];
    let rules = vec![
        page!("rules-and-worlds.md", message!("Rules and worlds")),
        page!("larger-than-life.md", message!("Larger than Life")),
        page!("lenia.md", message!("Lenia")),
        page!("rows.md", message!("Rules of one row")),
        page!("rule-files.md", message!("Rule files")),
    ];
    let files = vec![
        page!("formats.md", message!("Pattern files")),
        page!("boards.md", message!("Grids, lists and images")),
        page!("pictures.md", message!("Pictures")),
    ];
    let searching = vec![
        page!("backwards.md", message!("Running backwards")),
        page!("soups.md", message!("Soups")),
        page!("ordering.md", message!("Ordering a pattern")),
        page!("sweeping.md", message!("Sweeping a piece")),
    ];
    let programming = vec![
        page!("command-line.md", message!("The command line")),
        page!("scripts.md", message!("Golly's scripts")),
        page!("python.md", message!("Python")),
    ];
    vec![
        (message!("First steps"), first_steps),
        (message!("Teaching"), teaching),
        (message!("Rules"), rules),
        (message!("Files"), files),
        (message!("Searching"), searching),
        (message!("Programming"), programming),
    ]
}
