//! Running backwards.

use crate::window::dialogs::path::{self, Purpose};
use crate::window::panels::board::edge_of;
use crate::window::prelude::*;
use crate::window::ui::{AncestorAction, Backwards};
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_workbench::Frame;
use lifeforms_workbench::discover::SearchKind;
use std::cell::Cell;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Backwards>();
    let picture = TiledPicture::new();
    let size = &Rc::new(Cell::new([1.0; 2]));
    panel.set_tiles(picture.tiles());
    shell.on_change(handler!(size, move |shell| {
        if super::is_shown(shell, SearchKind::Backwards) {
            show_replay(shell, &picture, size.get());
            show_form(shell);
        }
    }));
    let size = size.clone();
    panel.on_resized(handler!(shell, move |width: f32, height: f32| {
        size.set([width, height].map(|side| side.max(1.0).into()));
        shell.refresh();
    }));
    panel.on_subject_chosen(handler!(shell, move |is_drawing| {
        shell.run_now(Command::ReverseDrawing(is_drawing));
    }));
    panel.on_word_edited(handler!(shell, move || {
        let word = shell.app().global::<Backwards>().get_word();
        shell.run_now(Command::SetWord(word.into()));
    }));
    panel.on_frame_chosen(handler!(shell, move |frame| {
        shell.run_now(Command::PauseReplayAt(frame as usize));
    }));
    panel.on_play_pressed(handler!(shell, move || shell.run_now(Command::PlayOrPauseReplay)));
    panel.on_act(handler!(shell, move |action| match action {
        AncestorAction::Open => shell.run(Command::OpenAncestor),
        AncestorAction::Keep => shell.run(Command::SaveAncestor),
        AncestorAction::Share => share(&shell),
    }));
}

fn share(shell: &Rc<Shell>) {
    // What is shared is then also what is on show.
    shell.run_now(Command::Stop);
    let request = shell.workbench().discover.reversal.search.animation(shell.palette());
    let Some(request) = request.map(Box::new) else { return };
    let name = Some(request.document.name.clone());
    path::choose(shell, Purpose::ExportPicture { request, name });
}

fn show_replay(shell: &Shell, picture: &TiledPicture, size: [f64; 2]) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<Backwards>();
    let replay = &workbench.discover.reversal.replay;
    let world = replay.world();
    let viewport = replay.viewport(size, app.window().scale_factor().into());
    picture.show(Frame::plain(world, &viewport, None, &workbench.settings, shell.is_dark()));
    panel.set_edge(edge_of(&viewport, world.topology()));
    panel.set_depth(replay.depth() as i32);
    panel.set_frame(replay.position() as i32);
    panel.set_is_playing(replay.is_playing());
    panel.set_caption(match replay.depth() {
        0 => phrases::topology(world.topology()),
        depth => text!("Generation {0} of {1}", replay.position(), depth),
    });
}

fn show_form(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<Backwards>();
    let reversal = &workbench.discover.reversal;
    let search = &reversal.search;
    panel.set_is_of_drawing(reversal.is_of_drawing());
    panel.set_is_searching(search.is_searching());
    panel.set_can_find(search.refusal().is_none());
    let headline = match (search.refusal(), search.status()) {
        (Some(refusal), _) => sentence(refusal),
        (None, Some(status)) => localised(&status),
        (None, None) => text!("What came before this?"),
    };
    panel.set_headline(one_line(&headline));
    panel.set_detail(detail(&workbench).map(|detail| localised(&detail)).unwrap_or_default());
}

fn detail(workbench: &Workbench) -> Option<Message> {
    let reversal = &workbench.discover.reversal;
    if let Some(ancestor) = reversal.search.ancestor() {
        let cells = grouped(ancestor.frames()[0].pattern().population());
        return Some(message!(
            "It starts from {0} cells, which turn into exactly what you asked for.",
            cells
        ));
    }
    if workbench.discover.needs_another_game() {
        return None;
    }
    if reversal.is_of_drawing() && reversal.search.refusal().is_some() {
        return Some(message!("Your drawing is the one in Play."));
    }
    let is_ready = reversal.search.status().is_none();
    is_ready.then(|| message!("Press Find. The longer it looks, the further back it gets."))
}
