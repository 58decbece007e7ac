//! Where each command works, whether it can be given now, and whether it has a tick.

use super::Command::{self, *};
use super::{Refusal, paint, start, world};
use crate::challenge::ChallengePath;
use crate::prelude::*;
use crate::store::Keymap;
use crate::{Direction, Screen, Tool};

impl Command {
    /// Whether it can be given while a screen is shown.
    pub fn works_in(&self, screen: Screen) -> bool {
        let screens: &[Screen] = match self {
            Show(_) | Cancel | CancelActivity | AcceptOffer | DismissNotice | Stop | Undo => {
                Screen::ALL
            }
            Quit | CancelQuit | QuitAnyway | SaveAndQuit(_) => Screen::ALL,
            Open(_) | OpenListed(_) | StampListed(_) | OpenChosen(..) | OpenAnswers(_) => {
                Screen::ALL
            }
            SaveAs(_) | ExportPicture(..) | ExportTable(_) | SaveLesson(_) => Screen::ALL,
            CopyPicture(_) | SetKeys { .. } => Screen::ALL,
            HandOutLesson(..) | ExportWorksheet(..) | ExportClass(..) => Screen::ALL,
            RunScript(_) | StopScript | ListScripts | ShowScriptFolder => Screen::ALL,
            SetMirror(_) | SetPasteMode(_) | SetPalette(_) | SetTheme(_) | SetLanguage(_) => {
                Screen::ALL
            }
            Resize { .. } | SetScale(_) | SetWindowSize(_) | PointAway => Screen::ALL,
            DescribeFavourite { .. } | DeleteFavourite(_) | AddFolder(_) => Screen::ALL,
            ShowInLearn(_) | Survey | Present(_) | EditLesson(_) => Screen::ALL,

            Zoom(..) | Pan(_) | Fit | ZoomToPattern | Arrow { .. } | Paste(_) => Screen::WITH_VIEW,
            ZoomTo(_) | CentreOn(_) => Screen::WITH_VIEW,
            ToggleGridLines => {
                &[Screen::Play, Screen::Stage, Screen::Compare, Screen::Check, Screen::Discover]
            }

            StartOrStop => &[Screen::Play, Screen::Stage, Screen::Compare, Screen::Discover],
            PlaceOrStart | Step | Back | GoTo(_) | GoToFirst | GoToLast | Reset | Redo => {
                Screen::WITH_DRAWING
            }
            SetGenerations(_) | SetStep(_) | SetSpeed(_) | ChangeSpeed(_) => Screen::WITH_DRAWING,
            ToggleKeepRunning | ToggleHideForecast | RevealForecast => Screen::WITH_DRAWING,
            NewBoard | Clear | RandomBoard | SetWorld { .. } | ToggleWrap => Screen::WITH_DRAWING,
            Save | Describe { .. } | Press { .. } | PointAt(_) | Release => Screen::WITH_DRAWING,

            // These need Play's panels, which a class does not see.
            NewTab | CloseTab | ReopenTab | ShowTab(_) | ShowNextTab(_) => &[Screen::Play],
            ChooseTool(_) | ChooseState(_) | ChooseNextState(_) => &[Screen::Play],
            ChooseBrush(_) | Tune { .. } => &[Screen::Play],
            Write(_) | FinishWriting => &[Screen::Play],
            AnswerScript(_) | TellScript(_) | ClickForScript { .. } => &[Screen::Play],
            ToggleScriptOutput | CopyScriptOutput => &[Screen::Play],
            Sweep | FilterSweep(_) | SetSweepReach(_) | ToggleSweepEdges => &[Screen::Play],
            ChooseOutcome(_) | CloseSweep => &[Screen::Play],
            SaveFavourite { .. } | Highlight(_) | ShowExample => &[Screen::Play],

            PlayChallenge(_) => Screen::ALL,
            ForgetProgress => &[Screen::Learn],
            Proceed | ShowHint | RecallAnswer | TakeAnswerToPlay => &[Screen::Challenge],

            ShowShelf(_) | ForgetFolder => &[Screen::Library],
            SetLaneRule(..) | SetLaneWrap(..) | SetPaired(_) => &[Screen::Compare],
            MarkDifferences(_) | TakeLaneToPlay(_) => &[Screen::Compare],
            ChooseSearch(_) | SetSearchRule(_) | ReverseDrawing(_) => &[Screen::Discover],
            SetWord(_) | PauseReplayAt(_) | PlayOrPauseReplay => &[Screen::Discover],
            ShowCheckPage(_) | Correct(_) | PointAtAnswer { .. } => &[Screen::Check],
            SetNotation(_) | SetCopiedAnswers(_) | ShowStudent(_) | MarkAgain => &[Screen::Check],
            Copy | TurnPage(_) => &[Screen::Play, Screen::Stage, Screen::Check],
            OpenFound | SaveFound | SetSoupSymmetry(_) => &[Screen::Discover],
            SetOrder(_) | CloseSurvey | ForgetFinds => &[Screen::Discover],
            SetLessonTitle(_) | AddPage { .. } | SetPageWords { .. } => &[Screen::LessonMaker],
            SetPagePace(..) | SetPageGoal(..) | SetPageHint(..) => &[Screen::LessonMaker],
            LimitPageCells(..) | HidePageCells(..) | TakePageAnswer(_) => &[Screen::LessonMaker],
            AddBoardAsPage { .. } => &[Screen::Play, Screen::LessonMaker],
            UnshelveLesson(_) | OpenCreature(_) => &[Screen::Learn],
            SolvePageInPlay(_) | MovePageDown(_) | RemovePage(_) => &[Screen::LessonMaker],

            _ => Screen::WITH_BOARD,
        };
        screens.contains(&screen) || (screen == Screen::Challenge && self.works_in_challenge())
    }

    /// Whether a key that types a character may give it: a child may be typing a name at the board.
    ///
    /// These leave the cells, the game and the world alone, or are refused unless there is a
    /// selection, a ghost or the cell cursor to act on. None makes one of those, for the next letter
    /// to act on.
    pub fn is_safe_to_type(&self) -> bool {
        matches!(
            self,
            Zoom(..) | Fit | ZoomToPattern | ToggleFollow | ToggleExplain | ToggleGridLines
        ) || matches!(
            self,
            ToggleColourByAge | ToggleHideForecast | RevealForecast | ToggleKeepRunning
        ) || matches!(self, Sweep | Rotate(_) | ChangeSpeed(_) | ChooseTool(_) | ChooseNextState(_))
            || matches!(
                self,
                ShrinkSelection | Invert | Turn(_) | Advance(_) | AdvanceRest(_) | ToggleCell
            )
    }
}

impl Workbench {
    /// Why a command would be refused now, even in a screen that it works in.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        let board = &self.board;
        let states = board.world().rule().states();
        let has_selection = board.editor.selection.is_some();
        let wrong_game = |games| Err(Refusal::WrongGame(games));
        if self.scripting.is_running() && !command.works_during_script() {
            return Err(Refusal::ScriptRunning);
        }
        if let Some(is_available) = self.is_available_in_challenge(command) {
            return if is_available { Ok(()) } else { Err(Refusal::Unavailable) };
        }
        let is_available = match command {
            _ if board.is_lenia() && self.needs_whole_cells(command) => {
                return wrong_game(message!("not in Lenia"));
            }
            ToggleColourByAge if states > 2 => return wrong_game(message!("only with two states")),
            ChooseTool(Tool::Pick) if states == 2 => {
                return wrong_game(message!("only with more than two states"));
            }
            ToggleHistory if world::with_history_toggled(board).is_none() => {
                return wrong_game(message!("only in two-state games like Life and Bugs"));
            }
            SetMirror(_) if !paint::can_mirror(board) => {
                return wrong_game(message!("only on squares"));
            }
            ShrinkSelection | Delete | ClearOutside | Invert | AdvanceRest(_) if !has_selection => {
                return Err(Refusal::NeedsSelection);
            }
            Turn(_) | Rotate(_) | Advance(_) if !has_selection && board.editor.ghost.is_none() => {
                return Err(Refusal::NeedsSelection);
            }
            Rotate(_) | ChooseBrush(_) | Tune { .. } if !board.is_lenia() => {
                return wrong_game(message!("only in Lenia"));
            }
            Deselect => has_selection,
            ChooseNextState(_) => states > 2,
            RunScript(_) => self.scripting.can_run() && !self.is_quitting(),
            StopScript => self.scripting.is_running(),
            AnswerScript(_) => self.scripting.is_asking(),
            TellScript(_) | ClickForScript { .. } => self.scripting.is_listening(),
            ToggleScriptOutput | CopyScriptOutput => !self.scripting.report.name.is_empty(),
            Sweep => board.editor.ghost.is_some() && board.editor.selection.is_none(),
            FilterSweep(_) | SetSweepReach(_) | ToggleSweepEdges | ChooseOutcome(_)
            | CloseSweep => board.sweeper.is_open(),
            ToggleCell => board.editor.cursor.is_some(),
            Undo => self.can_undo(),
            Redo => self.can_redo(),
            Reset if self.screen == Screen::Compare => self.compare.can_reset(),
            Reset => start::can_reset(board),
            StartFromHere => start::can_start_from_here(board),
            GoToFirst | GoToLast => self.span().0 < self.span().1,
            GoToForecast => board.forecast_generation().is_some(),
            GoToCell(cell) => board.world().topology().area().contains(*cell),
            ChooseState(state) => (1..states).contains(&(*state).into()),
            Write(_) | FinishWriting => board.editor.writing.is_some(),
            CloseTab => self.tabs.count() > 1,
            ReopenTab => self.tabs.can_reopen(),
            OpenAnswers(paths) => !paths.is_empty(),
            MarkAgain => {
                self.checker.is_showing_table() && !self.checker.gradebook.paths().is_empty()
            }
            ExportClass(..) => self.checker.gradebook.marked_class().is_some(),
            TurnPage(_) if self.screen == Screen::Check => {
                self.checker.gradebook.student().is_some()
            }
            TurnPage(_) | EditPresentedLesson => self.presenter.lesson().is_some(),
            StopPresenting => Screen::PRESENTING.contains(&self.screen),
            PlayChallenge(page) => *page < ChallengePath::get().lesson.pages.len(),
            ForgetProgress => self.has_progress_to_forget(),
            Press { board: lane, .. }
            | SetLaneRule(lane, _)
            | SetLaneWrap(lane, _)
            | TakeLaneToPlay(lane) => *lane < self.histories().len(),
            _ => true,
        };
        if is_available { Ok(()) } else { Err(Refusal::Unavailable) }
    }

    /// Whether a command means nothing where cells shade into each other and nothing repeats.
    fn needs_whole_cells(&self, command: &Command) -> bool {
        let editor = &self.board.editor;
        let floating = || Some(editor.lifted(self.board.world(), editor.selection?));
        match command {
            ChooseTool(Tool::Fill | Tool::Text | Tool::Pick) | ChooseState(_) | Invert => true,
            Sweep => true,
            ToggleGridLines | Survey => Screen::WITH_BOARD.contains(&self.screen),
            Advance(Direction::Back) => {
                let lifted = || Some(floating()?.ghost);
                editor.ghost.clone().or_else(lifted).is_some_and(|ghost| !ghost.has_past())
            }
            AdvanceRest(Direction::Back) => {
                floating().and_then(|it| it.rest).is_none_or(|rest| !rest.has_past())
            }
            _ => false,
        }
    }

    /// Whether what a command toggles is on, or what it sets is set already.
    pub fn is_on(&self, command: &Command) -> bool {
        let Self { board, settings, .. } = self;
        match command {
            ToggleHistory => world::has_history(board),
            ToggleCursor => board.editor.cursor.is_some(),
            ToggleFollow => settings.follow,
            ToggleExplain => self.pace().explain,
            ToggleGridLines => {
                settings.grid_lines && !(board.is_lenia() && self.needs_whole_cells(command))
            }
            ToggleColourByAge => settings.colour_by_age,
            ToggleHideForecast => settings.hide_forecast,
            ToggleScriptOutput => self.scripting.is_report_shown,
            ToggleGollyKeys => settings.keymap == Keymap::Golly,
            SetMirror(mirror) => settings.mirror == *mirror,
            SetPasteMode(mode) => board.editor.paste_mode == *mode,
            SetPalette(palette) => settings.palette == *palette,
            SetTheme(theme) => settings.theme == *theme,
            SetLanguage(code) => settings.language == *code,
            _ => false,
        }
    }
}
