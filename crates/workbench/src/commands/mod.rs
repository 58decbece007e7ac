//! The table of commands: all that a key, a menu, a dialog, the pointer or a script can ask for.
//!
//! `availability` says where and when each works, and `execute` hands it to its part, or to
//! `coordination` if it takes several. The other modules do the work on one board.

mod availability;
mod challenge;
mod coordination;
pub mod example;
mod execute;
mod flood;
pub mod install;
mod keymap;
pub mod load;
pub mod paint;
pub mod pointer;
pub mod random;
pub mod reshape;
pub mod selection;
pub mod start;
pub mod world;
pub mod writing;

use crate::board::{Chosen, Purpose};
use crate::challenge::Goal;
use crate::discover::hunt::SoupSymmetry;
use crate::discover::{OrderForm, SearchKind};
use crate::prelude::*;
use crate::scripting::Script;
use crate::store::{Creature, Entry, Lesson, Mirror, ShelvedLesson, Theme};
use crate::{Brush, CheckPage, Correction, Dial, Pace, Worksheet, class};
use crate::{Direction, LearnSection, PasteMode, Screen, Shelf, Speed, TextSource, Tool};
use lifeforms_analysis::{Notation, SweepFilter, Tally};
use lifeforms_core::Symmetry;
use lifeforms_render::export::Request;
use lifeforms_render::{PaletteName, Pixel};
use load::Source;
use pointer::Button;
use start::Keep;

/// Something that the user asks for. [`Workbench::execute`](crate::Workbench::execute) does it.
///
/// The random tests draw from every variant, so a new one is tested as soon as it is added.
#[derive(Clone, Debug)]
#[cfg_attr(test, macro_rules_attribute::derive(crate::tests::sample::derive_sample!))]
#[allow(missing_docs, reason = "most are named as their menu items are")]
pub enum Command {
    // Screens and notices
    Show(Screen),
    ShowInLearn(LearnSection),
    /// Backs out of one thing: a run, a ghost, a selection, a notice, and at last the screen.
    Cancel,
    /// Cancels the work that [`Workbench::activity`](crate::Workbench::activity) gives.
    CancelActivity,
    AcceptOffer,
    DismissNotice,
    Quit,
    CancelQuit,
    QuitAnyway,
    SaveAndQuit(PathBuf),

    // Files and tabs
    /// Opens a pattern, a rule or a lesson. A script is only put to the user.
    Open(PathBuf),
    OpenListed(Source),
    StampListed(Source),
    /// Answers the [`Choice`](crate::Choice) that a file or a text has raised.
    OpenChosen(Chosen, Purpose),
    Save,
    SaveAs(PathBuf),
    ExportPicture(PathBuf, Box<Request>),
    ExportTable(PathBuf),
    Describe {
        name: String,
        author: String,
        comments: String,
    },
    NewTab,
    CloseTab,
    ReopenTab,
    ShowTab(usize),
    /// So many places to the right, going round at the ends.
    ShowNextTab(isize),

    // Running
    StartOrStop,
    Stop,
    /// Places the ghost if there is one.
    PlaceOrStart,
    Step,
    Back,
    GoTo(u64),
    GoToFirst,
    GoToLast,
    GoToForecast,
    Reset,
    StartFromHere,
    SetGenerations(u32),
    SetStep(u64),
    SetSpeed(Speed),
    /// By so many stops of the slider.
    ChangeSpeed(isize),
    ToggleKeepRunning,

    // The game and the world
    NewBoard,
    Clear,
    RandomBoard,
    /// Opens something worth watching in the board's game, and another the next time.
    ShowExample,
    /// Like `SetRule`, but History stays on if the game can have it.
    ChooseGame(Rule),
    SetRule(Rule),
    SetWorld {
        rule: Rule,
        topology: Topology,
        centres_cells: bool,
    },
    ToggleWrap,
    ToggleHistory,
    /// Moves one of Lenia's numbers to one of its stops. A drag is one undo step, up to `Release`.
    Tune {
        dial: Dial,
        stop: usize,
        is_dragging: bool,
    },

    // The pointer and the cell cursor
    /// `board` counts Compare's boards, and is 0 elsewhere.
    Press {
        board: usize,
        pixel: Pixel,
        button: Button,
        shift: bool,
    },
    PointAt(Pixel),
    Release,
    PointAway,
    /// With `shift` the cursor selects. With `far` it goes ten times as far.
    Arrow {
        direction: Point,
        shift: bool,
        far: bool,
    },
    ShowCursor,
    ToggleCursor,
    ToggleCell,
    GoToCell(Point),
    ChooseTool(Tool),
    ChooseState(u8),
    ChooseBrush(Brush),
    /// So many places along the game's states, or Lenia's brushes.
    ChooseNextState(isize),
    SetMirror(Mirror),
    /// All that has been typed with the text tool.
    Write(String),
    FinishWriting,

    // Editing
    Undo,
    Redo,
    Cut,
    Copy,
    CopyForForum,
    CopyPicture(Box<Request>),
    Paste(TextSource),
    SetPasteMode(PasteMode),
    SelectAll,
    Deselect,
    ShrinkSelection,
    Delete,
    ClearOutside,
    Invert,
    /// Fills the selection, or else the board, to a density in percent.
    FillAtRandom(u8),
    /// These act on the ghost, or else on the selection.
    Turn(Symmetry),
    /// Clockwise by so many degrees, which only Lenia's cells can be.
    Rotate(i32),
    Advance(Direction),
    AdvanceRest(Direction),
    /// Tries the ghost at every place near the board's cells.
    Sweep,
    FilterSweep(SweepFilter),
    SetSweepReach(u32),
    ToggleSweepEdges,
    /// Puts the ghost where one of the sweep's gallery lies, from 0.
    ChooseOutcome(usize),
    CloseSweep,
    Identify,
    Highlight(Tally),

    // Looking
    /// By so many stops, about a pixel or else about the middle.
    Zoom(i32, Option<Pixel>),
    /// To so many pixels a cell.
    ZoomTo(u8),
    CentreOn(Point),
    Pan(Pixel),
    Fit,
    ZoomToPattern,
    /// The size of a screen's board, in logical pixels, and the scale of those pixels.
    Resize {
        screen: Screen,
        size: [f64; 2],
        scale: f64,
    },
    SetScale(f64),
    SetWindowSize([u32; 2]),
    ToggleFollow,
    ToggleExplain,
    ToggleGridLines,
    ToggleColourByAge,
    ToggleHideForecast,
    RevealForecast,
    SetPalette(PaletteName),
    SetTheme(Theme),
    /// By its code. `None` is the system's.
    SetLanguage(Option<String>),

    // Keys
    /// Golly's keymap comes with the plane and an endless Start, and leaves with them.
    ToggleGollyKeys,
    /// Gives keys to a command or a script. With `None`, it has its keymap's again.
    SetKeys {
        name: String,
        keys: Option<Vec<String>>,
    },

    // Scripts
    /// Only for a script that the user has chosen to run. `Open` asks first.
    RunScript(Script),
    StopScript,
    /// Answers its [`Question`](crate::scripting::Question). `None` is Cancel.
    AnswerScript(Option<String>),
    /// Gives a script that listens an event in Golly's words, such as `key a none`.
    TellScript(String),
    /// Like `Press`, with all the modifiers, in Golly's words.
    ClickForScript {
        pixel: Pixel,
        button: Button,
        modifiers: String,
    },
    ToggleScriptOutput,
    CopyScriptOutput,
    /// Looks again at what the folder of scripts holds.
    ListScripts,
    ShowScriptFolder,

    // The Library
    SaveFavourite {
        keep: Keep,
        name: String,
        notes: String,
    },
    DescribeFavourite {
        entry: Arc<Entry>,
        name: String,
        notes: String,
    },
    DeleteFavourite(Arc<Entry>),
    ShowShelf(Shelf),
    AddFolder(PathBuf),
    ForgetFolder,

    // Compare, whose boards count from 0
    SetLaneRule(usize, Rule),
    SetLaneWrap(usize, bool),
    SetPaired(bool),
    MarkDifferences(bool),
    TakeLaneToPlay(usize),

    // Discover
    ChooseSearch(SearchKind),
    SetSearchRule(Rule),
    /// Whether to run the drawing backwards, and not the word.
    ReverseDrawing(bool),
    SetWord(String),
    PauseReplayAt(usize),
    PlayOrPauseReplay,
    OpenFound,
    SaveFound,
    SetOrder(OrderForm),
    SetSoupSymmetry(SoupSymmetry),
    /// "What lives in this rule?"
    Survey,
    CloseSurvey,
    ForgetFinds,

    // Check My Answer
    ShowCheckPage(CheckPage),
    /// One file is the user's own output. A folder or several files are a class.
    OpenAnswers(Vec<PathBuf>),
    Correct(Correction),
    SetNotation(Notation),
    /// How many generations' right answers are copied with the test board.
    SetCopiedAnswers(u32),
    /// By its row in the class.
    ShowStudent(usize),
    MarkAgain,
    ExportClass(PathBuf, class::Export),
    PointAtAnswer {
        pixel: Pixel,
        is_dragging: bool,
    },

    // Challenges
    /// One of those built in, from 0.
    PlayChallenge(usize),
    /// Makes the [`NextMove`](crate::challenge::NextMove): checks the answer, tries again, or goes on.
    Proceed,
    ShowHint,
    /// Puts back the answer that solved the page before.
    RecallAnswer,
    TakeAnswerToPlay,
    ForgetProgress,

    // Lessons
    Present(Lesson),
    /// So many pages on or back, or so many students of a class.
    TurnPage(isize),
    StopPresenting,
    EditLesson(Lesson),
    EditPresentedLesson,
    SetLessonTitle(String),
    AddPage {
        source: Source,
        heading: String,
    },
    /// Makes a page of Play's board, and turns to the lesson.
    AddBoardAsPage {
        keep: Keep,
        heading: String,
    },
    SetPagePace(usize, Pace),
    SetPageGoal(usize, Option<Goal>),
    SetPageHint(usize, String),
    /// The most cells that a pupil may add.
    LimitPageCells(usize, Option<u32>),
    /// Whether the page's cells are its goal's answer, and so are not shown.
    HidePageCells(usize, bool),
    /// Puts what pupils begin the page with in Play, with any answer that it has.
    SolvePageInPlay(usize),
    /// Makes Play's drawing the answer to the page's goal.
    TakePageAnswer(usize),
    SetPageWords {
        page: usize,
        heading: String,
        caption: String,
    },
    MovePageDown(usize),
    RemovePage(usize),
    /// Saves the one that is being made.
    SaveLesson(PathBuf),
    HandOutLesson(PathBuf, Lesson),
    ExportWorksheet(PathBuf, Worksheet),
    UnshelveLesson(Arc<ShelvedLesson>),
    /// Opens one of the collection on the board.
    OpenCreature(Creature),
}

/// What came of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Or begun, if it takes a job. A job that fails says so in a notice.
    Done,
    /// The board has no file that it can be saved to. Ask for one, and give `SaveAs`.
    NeedsPath,
    /// `Cancel` found nothing to back out of.
    NothingToCancel,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// It does not work in the screen that is shown.
    WrongScreen,
    /// The game lacks it. The message is a few words on which games have it.
    WrongGame(Message),
    /// It acts on the selection, and there is none.
    NeedsSelection,
    /// A script has the boards, and must end or be stopped first.
    ScriptRunning,
    /// There is nothing for it to act on, as for Undo on a new board.
    Unavailable,
    /// It could not be done, for the reason that is now on show as a notice.
    Failed(Message),
}
