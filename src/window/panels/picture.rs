//! The board's picture.

use crate::window::shell::Shell;
use crate::window::ui::{BoardPicture, PictureChange};
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_workbench::Frame;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
    let picture = TiledPicture::new();
    shell.app().global::<BoardPicture>().set_tiles(picture.tiles());
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        let frame = Frame::of(&workbench.board, &workbench.settings, shell.is_dark());
        let replaced = if workbench.board.playback.is_running() {
            picture.show_soon(frame, workbench.jobs())
        } else {
            picture.show(frame)
        };
        if let Some(area) = replaced {
            let app = shell.app();
            let panel = app.global::<BoardPicture>();
            panel.set_change(PictureChange {
                x: area.x as i32,
                y: area.y as i32,
                width: area.width as i32,
                height: area.height as i32,
                is_odd: !panel.get_change().is_odd,
            });
        }
    });
}
