//! The board's picture.

use crate::window::shell::Shell;
use crate::window::ui::BoardPicture;
use crate::window::widgets::tiled_picture::TiledPicture;
use crate::workbench::Frame;
use slint::ComponentHandle;

pub fn connect(shell: &Shell) {
    let picture = TiledPicture::new();
    shell.app().global::<BoardPicture>().set_tiles(picture.tiles());
    shell.on_change(move |shell| {
        let workbench = shell.workbench();
        picture.show(Frame::of(&workbench.board, &workbench.settings, shell.is_dark()));
    });
}
