//! What each button, menu item and key does.

use super::paths::{self, Purpose};
use super::shell::Shell;
use super::ui::{Command, DialogKind};
use super::{dialogs, exports, shelves};
use crate::geometry::Symmetry;
use crate::workbench::{Speed, Workbench};
use slint::ComponentHandle;
use std::rc::Rc;

pub fn run(shell: &Rc<Shell>, command: Command) {
    let act = |command: fn(&mut Workbench)| shell.act(command);
    let turn = |symmetry| shell.act(|workbench| workbench.turn(symmetry));
    let change_speed = |stops| {
        shell.act_now(|workbench| {
            workbench
                .set_speed(Speed::at_stop(workbench.speed().stop().saturating_add_signed(stops)))
        });
    };
    if !matches!(command, Command::SaveFavourite) {
        shelves::stop_naming(shell);
    }
    match command {
        Command::NewBoard => act(Workbench::new_board),
        Command::Open => paths::choose(shell, Purpose::Open),
        Command::OpenPath => paths::ask(shell, Purpose::Open),
        Command::SaveAs => paths::choose(shell, Purpose::Save),
        Command::SaveToPath => paths::ask(shell, Purpose::Save),
        Command::SaveFavourite => shelves::ask_for_name(shell),
        Command::Export => exports::ask(shell),
        Command::Describe => dialogs::ask_for_description(shell, None),
        Command::AddFolder => paths::choose(shell, Purpose::AddFolder),
        Command::ForgetFolder => act(Workbench::forget_folder),
        Command::Quit => drop(slint::quit_event_loop()),

        Command::Undo => act(Workbench::undo),
        Command::Redo => act(Workbench::redo),
        Command::Cut => act(Workbench::cut),
        Command::Copy => act(Workbench::copy),
        Command::Paste => shell.clipboard.paste_into(shell),
        Command::Delete => act(Workbench::delete_selection),
        Command::SelectAll => act(Workbench::select_all),
        Command::Invert => act(Workbench::invert_selection),
        Command::Fill => dialogs::ask_for_density(shell),
        Command::RotateClockwise => turn(Symmetry::CLOCKWISE),
        Command::RotateAnticlockwise => turn(Symmetry::ANTICLOCKWISE),
        Command::FlipLeftRight => turn(Symmetry::FLIP_LEFT_RIGHT),
        Command::FlipTopBottom => turn(Symmetry::FLIP_TOP_BOTTOM),
        Command::ToggleCursor => act(|workbench| workbench.show_cursor(!workbench.has_cursor())),
        Command::ToggleCell => act(Workbench::toggle_at_cursor),
        Command::Enter if shell.workbench().has_ghost() => {
            act(|workbench| workbench.place_ghost(false))
        }
        Command::Escape => {
            if !shell.change(Workbench::escape) {
                shell.app().window().set_fullscreen(false);
            }
            act(|_| {});
        }

        Command::ZoomIn => act(|workbench| workbench.zoom(1, None)),
        Command::ZoomOut => act(|workbench| workbench.zoom(-1, None)),
        Command::Fit => act(Workbench::fit),
        Command::ZoomToPattern => act(Workbench::zoom_to_pattern),
        Command::ToggleFollow => act(|workbench| workbench.set_follow(!workbench.settings.follow)),
        Command::ToggleGrid => act(|workbench| workbench.settings.grid_lines ^= true),
        Command::ToggleAge => act(|workbench| workbench.settings.colour_by_age ^= true),
        Command::ToggleExplain => act(Workbench::toggle_explain),
        Command::ToggleFullScreen => {
            let app = shell.app();
            app.window().set_fullscreen(!app.window().is_fullscreen());
        }

        Command::StartOrStop | Command::Enter => act(Workbench::start_or_stop),
        Command::Step => act(Workbench::step),
        Command::Back => act(Workbench::back),
        Command::Reset => act(Workbench::reset),
        Command::Random => act(Workbench::random),
        Command::Clear => act(Workbench::clear),
        Command::Faster => change_speed(1),
        Command::Slower => change_speed(-1),
        Command::GoTo => dialogs::ask_for_generation(shell),
        Command::Resize => dialogs::ask_for_size(shell),
        Command::CustomRule => dialogs::ask_for_rule(shell),
        Command::FollowForecast => act(|workbench| {
            workbench.forecast_generation().into_iter().for_each(|to| workbench.go_to(to))
        }),
        Command::AcceptOffer => act(Workbench::accept_offer),
        Command::DismissNotice => act(|workbench| workbench.notice = None),

        Command::Help => dialogs::tell(shell, DialogKind::Help),
        Command::About => dialogs::tell(shell, DialogKind::About),
    }
}
