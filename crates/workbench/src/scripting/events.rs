//! What the commands do while a script runs, when the boards are the script's and only the view is
//! the user's. A script that listens gets the mouse and the keys, as events in Golly's words.

use crate::Command::{self, *};
use crate::activity::lock;
use crate::board::Drag;
use crate::prelude::*;
use crate::{Button, Screen, Tool};
use lifeforms_render::Pixel;

const BUTTONS: [(Button, &str); 3] =
    [(Button::Left, "left"), (Button::Middle, "middle"), (Button::Right, "right")];

impl Command {
    /// None of these changes a board, a tab or the screen.
    pub(crate) fn works_during_script(&self) -> bool {
        matches!(self, Cancel | Stop | StopScript | DismissNotice | Show(Screen::Play))
            || matches!(self, Quit | CancelQuit | QuitAnyway | SaveAndQuit(_) | CancelActivity)
            || matches!(self, AnswerScript(_) | TellScript(_) | ClickForScript { .. })
            || matches!(self, ToggleScriptOutput | CopyScriptOutput | ListScripts)
            || matches!(self, Press { .. } | PointAt(_) | Release | PointAway | Arrow { .. })
            || matches!(self, Zoom(..) | ZoomTo(_) | CentreOn(_) | Pan(_) | Fit | ZoomToPattern)
            || matches!(self, Resize { .. } | SetScale(_) | SetWindowSize(_) | SetKeys { .. })
            || matches!(self, ToggleGridLines | SetPalette(_) | SetTheme(_) | SetLanguage(_))
            || matches!(self, ChooseTool(Tool::Move))
    }
}

impl Workbench {
    /// Carries out a command if a running script changes its meaning, and says whether it did.
    pub(crate) fn dispatch_during_script(&mut self, command: &Command) -> bool {
        let is_listening = self.scripting.is_listening();
        let Some(run) = &mut self.scripting.run else { return false };
        let board = &mut self.board;
        match *command {
            Press { pixel, button, shift, .. } if is_listening => {
                self.click_for_script(pixel, button, if shift { "shift" } else { "none" });
            }
            Press { pixel, button, .. } if pans(board, button) => {
                board.editor.drag = Some(Drag::Pan { last: pixel });
            }
            Press { .. } => board.notices.post(Notice::script_is_running()),
            Release => {
                board.editor.drag = None;
                let held = run.held_button.take();
                for (_, name) in BUTTONS.iter().filter(|(button, _)| Some(*button) == held) {
                    lock(&run.link).queue_event(format!("mup {name}"));
                }
            }
            Zoom(stops, Some([x, y])) if is_listening => {
                let name = if stops > 0 { "zoomin" } else { "zoomout" };
                lock(&run.link).queue_event(format!("{name} {} {}", x as i64, y as i64));
            }
            Arrow { direction, far, .. } => board.view.nudge(direction, far),
            _ => return false,
        }
        true
    }

    pub(crate) fn click_for_script(&mut self, pixel: Pixel, button: Button, modifiers: &str) {
        let cell = self.board.view.viewport().cell_at(pixel);
        let Some(run) = &mut self.scripting.run else { return };
        let Some((_, name)) = BUTTONS.iter().find(|(it, _)| *it == button) else { return };
        if self.board.world().topology().area().contains(cell) {
            run.held_button = Some(button);
            lock(&run.link).queue_event(format!("click {} {} {name} {modifiers}", cell.x, cell.y));
        }
    }

    /// Handles an event that the script has handed back. Only the front end knows what a key does.
    pub(super) fn handle_script_event(&mut self, event: String) {
        let Some(run) = &mut self.scripting.run else { return };
        let board = &mut self.board;
        let words = Vec::from_iter(event.split(' '));
        let pair = |x: &str, y: &str| x.parse::<i64>().ok().zip(y.parse::<i64>().ok());
        match words[..] {
            ["key", name, modifiers] => run.keys_to_press.push((name.into(), modifiers.into())),
            [way @ ("zoomin" | "zoomout"), x, y] => {
                let about = pair(x, y).map(|(x, y)| [x as f64, y as f64]);
                board.view.zoom(if way == "zoomin" { 1 } else { -1 }, about);
            }
            // The button may have been let go before the script handed its click back.
            ["click", ..] if run.held_button.is_some_and(|button| pans(board, button)) => {
                let last = board.editor.hover.map(|cell| board.view.viewport().middle_of(cell));
                board.editor.drag = last.map(|last| Drag::Pan { last });
            }
            _ => {}
        }
    }
}

fn pans(board: &Board, button: Button) -> bool {
    button == Button::Middle || (button == Button::Left && board.editor.tool == Tool::Move)
}
