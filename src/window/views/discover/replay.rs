//! The board on which Discover shows what it has found.

use crate::window::panels::board::edge_of;
use crate::window::prelude::*;
use crate::window::ui::Replay;
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_workbench::Frame;
use lifeforms_workbench::discover::SearchKind;
use std::cell::Cell;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Replay>();
    let picture = TiledPicture::new();
    let size = &Rc::new(Cell::new([1.0; 2]));
    panel.set_tiles(picture.tiles());
    shell.on_change(handler!(size, move |shell| {
        if shell.shows(Screen::Discover) && !super::is_shown(shell, SearchKind::Soups) {
            show(shell, &picture, size.get());
        }
    }));
    let size = size.clone();
    panel.on_resized(handler!(shell, move |width: f32, height: f32| {
        size.set([width, height].map(|side| side.max(1.0).into()));
        shell.refresh();
    }));
    panel.on_frame_chosen(handler!(shell, move |frame| {
        shell.run_now(Command::PauseReplayAt(frame as usize));
    }));
    panel.on_play_pressed(handler!(shell, move || shell.run_now(Command::PlayOrPauseReplay)));
    panel.on_opened(handler!(shell, move || shell.run(Command::OpenFound)));
    panel.on_kept(handler!(shell, move || shell.run(Command::SaveFound)));
}

fn show(shell: &Shell, picture: &TiledPicture, size: [f64; 2]) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<Replay>();
    let replay = workbench.discover.replay();
    let world = replay.world();
    let viewport = replay.viewport(size, app.window().scale_factor().into());
    let is_order = workbench.discover.search() == SearchKind::Order;
    let ordering = Some(&workbench.discover.ordering).filter(|_| is_order);
    let marks = ordering.and_then(|it| it.marks());
    picture.show(Frame::plain(world, &viewport, marks, &workbench.settings, shell.is_dark()));
    panel.set_edge(edge_of(&viewport, world.topology()));
    panel.set_offers_result(ordering.is_some_and(|it| it.document().is_some()));
    panel.set_depth(replay.depth() as i32);
    panel.set_frame(replay.position() as i32);
    panel.set_is_playing(replay.is_playing());
    panel.set_caption(match (replay.depth(), ordering.map(|it| it.form().size)) {
        (0, Some([width, height])) => text!("A box of {0} × {1}", width, height),
        (0, None) => phrases::topology(world.topology()),
        (depth, _) => text!("Generation {0} of {1}", replay.position(), depth),
    });
}
