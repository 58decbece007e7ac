//! Opening, stamping and pasting patterns, and taking them in when they arrive.

use super::{example, install, random, selection};
use crate::board::{
    Choice, Chosen, Loaded, Loader, MemberChoice, Purpose, ReadingChoice, TracingChoice,
};
use crate::prelude::*;
use crate::store::{Favourite, Keymap, OpenFile, read_options};
use crate::{Brought, Saves, TextSource, lenia};
use lifeforms_analysis::Classic;
use lifeforms_core::{Cancel, game_name, messages, shortened};
use lifeforms_format::{Contents, GridChoice, ReadOptions, Reading};
use lifeforms_render::Framing;

/// Where a listed pattern comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    /// A file that is the user's own drawing, and should be kept again when it is replaced.
    RecentBoard(PathBuf),
    Classic(&'static Classic),
    /// The result of a search, which like a drawing is in no file.
    Found(Box<Document>),
}

impl Source {
    fn path(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) | Self::RecentBoard(path) => Some(path.clone()),
            Self::Classic(_) | Self::Found(_) => None,
        }
    }

    fn origin(&self) -> Origin {
        match self {
            Self::File(_) | Self::Classic(_) => Origin::Given,
            Self::RecentBoard(_) | Self::Found(_) => Origin::Drawn,
        }
    }

    fn load(self, mut purpose: Purpose, loader: &Loader, cancel: &Cancel) -> Loaded {
        let document = match (self, &mut purpose) {
            (Self::File(path) | Self::RecentBoard(path), _) => {
                return load_file(&path, purpose, loader);
            }
            (Self::Classic(classic), Purpose::Listed { brought, .. }) => {
                let document = classic.document();
                *brought = Brought::for_show(&document.world, classic.show(cancel));
                document
            }
            (Self::Classic(classic), _) => classic.stamp(),
            (Self::Found(document), _) => *document,
        };
        Loaded::Read(Box::new(Reading::of(document)), purpose)
    }
}

fn offering_all(loader: &Loader) -> ReadOptions {
    ReadOptions { offers_all: true, ..read_options(&loader.config) }
}

fn load_file(path: &Path, purpose: Purpose, loader: &Loader) -> Loaded {
    let contents = offering_all(loader).examine_file(path).map_err(|error| error.message());
    let outcome = contents.and_then(|contents| loaded(contents, purpose, loader));
    outcome
        .unwrap_or_else(|cause| Loaded::Failed(Notice::could_not_open(FileError::new(path, cause))))
}

fn loaded(contents: Contents, purpose: Purpose, loader: &Loader) -> Result<Loaded, Message> {
    let Loader { config, jobs } = loader;
    Ok(match contents {
        Contents::Pattern(reading) => Loaded::Read(reading, purpose),
        Contents::Doubt(doubt) => Loaded::Choice(Choice::Reading(ReadingChoice { doubt, purpose })),
        Contents::Bundle(bundle) => {
            Loaded::Choice(Choice::Member(Box::new(MemberChoice::new(*bundle, purpose, jobs))))
        }
        Contents::Photo(photo) => {
            Loaded::Choice(Choice::Tracing(Box::new(TracingChoice::new(photo, purpose, jobs))))
        }
        Contents::Rule(file) => Loaded::Rule(install::install(*file, purpose.path(), config)?),
    })
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn open(board: &mut Board, path: PathBuf) {
    let purpose = Purpose::File(path.clone());
    board.incoming.start(Task::Opening, move |loader| load_file(&path, purpose, loader));
}

/// Opens what the user chose. A zip's pattern that has no name takes its file's.
pub fn open_chosen(board: &mut Board, chosen: Chosen, purpose: Purpose) {
    let read = move |loader: &Loader| match chosen {
        Chosen::Reading(reading) => Ok(Loaded::Read(reading, purpose)),
        Chosen::Tracing(photo, tracing) => {
            let reading = photo.trace(tracing).map_err(|error| error.message())?;
            Ok(Loaded::Read(Box::new(reading), purpose))
        }
        Chosen::Member(bundle, member) => {
            let in_member = |cause: Message| message!("{0}: {1}", member.path, cause);
            let mut contents =
                bundle.examine_member(&member).map_err(|it| in_member(it.message()))?;
            let readings = match &mut contents {
                Contents::Pattern(reading) => std::slice::from_mut(&mut **reading),
                Contents::Doubt(doubt) => &mut doubt.readings,
                _ => &mut [],
            };
            for reading in readings
                .iter_mut()
                .filter(|it| it.document.name.is_empty() && member.line.is_none())
            {
                reading.document.name = member.stem().to_owned();
            }
            loaded(contents, purpose, loader).map_err(in_member)
        }
    };
    board.incoming.start(Task::Opening, move |loader| {
        read(loader).unwrap_or_else(|cause| Loaded::Failed(Notice::could_not_open(cause)))
    });
}

pub fn open_listed(board: &mut Board, source: Source) {
    open_bringing(board, source, Brought::default());
}

pub fn open_bringing(board: &mut Board, source: Source, brought: Brought) {
    let purpose = Purpose::Listed { path: source.path(), origin: source.origin(), brought };
    let load = move |loader: &Loader, cancel: &Cancel| source.load(purpose, loader, cancel);
    board.incoming.start_with_cancel(Task::Opening, load);
}

pub fn stamp_listed(board: &mut Board, source: Source) {
    let purpose = Purpose::Stamp { path: source.path(), origin: source.origin() };
    let load = move |loader: &Loader, cancel: &Cancel| source.load(purpose, loader, cancel);
    board.incoming.start_with_cancel(Task::Opening, load);
}

/// Text from elsewhere opens on an empty board as a file would. Otherwise it becomes a ghost.
///
/// `copied` is what this program last put on the clipboard.
pub fn paste(board: &mut Board, copied: Arc<str>, text: TextSource) {
    let rule = board.world().rule().clone();
    let read = move |loader: &Loader| {
        let text = text.fetch()?;
        let options = offering_all(loader).knowing(&rule);
        let contents = options.examine(text.as_bytes()).map_err(|error| error.message())?;
        loaded(contents, Purpose::Pasted { was_copied_here: text == *copied }, loader)
    };
    board.incoming.start(Task::Opening, move |loader| {
        read(loader).unwrap_or_else(|cause| Loaded::Failed(could_not_paste(cause)))
    });
}

/// Puts on the board whatever has finished loading.
pub fn poll(board: &mut Board, settings: &mut Settings, saves: &mut Saves) {
    match board.incoming.poll() {
        None => {}
        Some(Loaded::Read(reading, purpose)) => {
            if let Some(path) = purpose.path() {
                saves.protect(&OpenFile::opened(path, &reading));
            }
            take_in(board, settings, *reading, purpose);
        }
        Some(Loaded::Choice(choice)) => {
            board.playback.stop();
            board.incoming.choice = Some(choice);
        }
        Some(Loaded::Rule(installed)) => install::take_in(board, installed),
        Some(Loaded::Example(document, brought)) => example::take_in(board, *document, brought),
        Some(Loaded::Soup(cells, area)) => random::take_in(board, &cells, area),
        Some(Loaded::Fill(cells, area)) => selection::refill(board, area, &cells),
        Some(Loaded::Failed(notice)) => board.notices.post(notice),
    }
}

fn take_in(board: &mut Board, settings: &mut Settings, mut reading: Reading, purpose: Purpose) {
    match purpose {
        Purpose::File(path) => {
            let warnings = messages(&reading.warnings);
            let file = OpenFile::opened(&path, &reading);
            // What came through a pipe cannot be opened again.
            show(board, reading, if path.is_file() { Origin::Given } else { Origin::Drawn });
            board.set_file(file);
            board.notices.post(opened(&file_name(&path)).with_warnings(warnings));
            settings.remember_file(&path);
        }
        Purpose::Listed { path, origin, brought } => {
            let (reading, framing) = as_listed(reading, path, origin);
            show(board, reading, origin);
            board.bring_all(Brought { framing: framing.or(brought.framing), ..brought });
        }
        Purpose::Stamp { path, origin } => {
            stamp(board, as_listed(reading, path, origin).0, origin, settings);
        }
        Purpose::Pasted { was_copied_here } => {
            if !reading.states_rule {
                reading.document.world =
                    reading.document.world.with_rule(board.world().rule().clone());
            }
            if board.world().pattern().is_empty() && !was_copied_here {
                show(board, reading, Origin::Drawn);
            } else {
                stamp(board, reading, Origin::Drawn, settings);
            }
        }
    }
}

/// Any of the Library's files may be a favourite, with its view in its comments. No recent board is.
fn as_listed(
    reading: Reading,
    path: Option<PathBuf>,
    origin: Origin,
) -> (Reading, Option<Framing>) {
    let Some(path) = path.filter(|_| origin == Origin::Given) else { return (reading, None) };
    let Favourite { reading, framing, .. } = Favourite::of(reading, &path);
    (reading, framing)
}

/// Whether a reading is a grid of cells that the board's world has room for, margin and all.
pub fn fits_board(board: &Board, reading: &Reading) -> bool {
    let room = board.world().topology().area();
    reading.frame.is_some_and(|frame| frame.width <= room.width && frame.height <= room.height)
}

/// Opens a pattern in its own world, which is the plane if it names none.
///
/// A grid of cells has no world, and those who write one assume a world that they set themselves.
/// So it takes the board's grid if it fits there, and the board's game unless it names one. In a game
/// of rows it keeps its own width.
pub fn show(board: &mut Board, mut reading: Reading, origin: Origin) {
    if reading.frame.is_some() {
        let own = board.world();
        let rule = if reading.states_rule { reading.document.world.rule() } else { own.rule() };
        let fits =
            fits_board(board, &reading) && rule.definition().check_grid(own.topology()).is_ok();
        let grid = if fits { own.topology() } else { Topology::INFINITE };
        reading.document.world = as_top_rows(&reading, rule, own.topology())
            .unwrap_or_else(|| World::new(&reading.pattern_in(grid), rule.clone(), grid));
    }
    if reading.is_animal {
        reading.document.world = lenia::in_pond(&reading.document.world);
    }
    let name = reading.document.name.clone();
    board.replace(reading.document, origin);
    board.fit();
    if !reading.warnings.is_empty() {
        board.notices.post(opened(&name).with_warnings(messages(&reading.warnings)));
    }
}

/// In a game of rows, a grid of cells at the top of a world of its width, with the board's kind of edge.
///
/// That is the board's own world if it suits, and otherwise has no bottom.
fn as_top_rows(reading: &Reading, rule: &Rule, own: Topology) -> Option<World> {
    rule.row_rule().filter(|_| own.size().0 > 0)?;
    let (width, rows) = reading.frame_size().ok()??;
    let height = if width == own.size().0 && rows <= own.size().1 { own.size().1 } else { 0 };
    let grid = Topology::sized(width, height, own.wraps());
    Some(reading.world_in(rule.clone(), grid, GridChoice::default()).ok()?.0)
}

pub fn opened(name: &str) -> Notice {
    let named = message!("Opened “{0}”.", shortened(name));
    Notice::brief(if name.is_empty() { message!("Opened.") } else { named })
}

fn could_not_paste(cause: Message) -> Notice {
    Notice::error(message!("Could not paste: {0}", cause))
}

/// Picks up a pattern, to be added to the board.
fn stamp(board: &mut Board, reading: Reading, origin: Origin, settings: &Settings) {
    let own_rule = board.world().rule().clone();
    let read = &reading.document.world;
    let are_ants = read.rule().ants().is_some() && own_rule.ants().is_some();
    let needs_other_states =
        read.rule().has_marks() || read.rule().lenia().is_some() || board.is_lenia() || are_ants;
    let given =
        &if needs_other_states { read.moved_to_game(own_rule.clone()) } else { read.clone() };
    let loses_marks = read.rule().has_marks() && given.pattern() != read.pattern();
    let Some(bounds) = given.pattern().bounds() else {
        return board.notices.post(could_not_paste(if loses_marks {
            message!("the pattern has only marks, which this game lacks")
        } else {
            message!("the pattern has no cells")
        }));
    };
    selection::pick_up(board, given, bounds);
    let room = board.world().topology().area();
    let fits = bounds.width <= room.width && bounds.height <= room.height;
    let game_of = |rule: &Rule| rule.history_base().unwrap_or(rule.clone());
    let is_other_game = game_of(read.rule()) != game_of(&own_rule);
    let mut warnings = messages(&reading.warnings);
    if loses_marks {
        warnings.push(message!("marks that this game lacks were left out"));
    }
    let mut notice = Notice::lasting(if is_other_game && read.rule().is_same_game_as(&own_rule) {
        message!(
            "This creature was made for other numbers, and may not live here. Click to place it all the same."
        )
    } else if is_other_game {
        message!(
            "This pattern was made for {0}. Click to place it in this game all the same.",
            game_name(read.rule())
        )
    } else if !fits {
        message!("This pattern is larger than the world, so placing it would cut it off.")
    } else if board.is_lenia() {
        message!("Click to place it, or Esc. The mouse wheel turns it.")
    } else if settings.keymap != Keymap::Standard || !settings.keys.is_empty() {
        message!("Click to place it, or Esc.")
    } else {
        message!("Click to place it, or Esc. X and Y flip, < and > turn, V advances.")
    });
    notice.offer = (is_other_game || !fits).then(|| Offer::OpenInstead(Box::new(reading), origin));
    board.notices.post(notice.with_warnings(warnings));
}
