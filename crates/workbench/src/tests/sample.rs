//! Random commands from the whole table.
//!
//! `Command` derives `Sample`, so no variant can be left out. One whose argument has a new type
//! does not compile until that type has samples here. They are small, so that every command is
//! quick, and their paths stay within the test's own folder.

use super::*;
use crate::discover::SearchKind;
use crate::discover::hunt::SoupSymmetry;
use crate::store::{Entry, Mirror, Theme};
use lifeforms_analysis::{SweepFilter, Tally};
use lifeforms_core::testing::{any_rule, any_topology};
use lifeforms_format::Reading;
use lifeforms_render::PaletteName;
use lifeforms_render::export::Request;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use std::sync::Arc;

pub(crate) struct Sampler<'a> {
    desk: &'a Desk,
    runner: TestRunner,
}

impl Sampler<'_> {
    fn draw<S: Strategy>(&mut self, strategy: S) -> Option<S::Value> {
        Some(strategy.new_tree(&mut self.runner).unwrap().current())
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.draw(0..choices.len().max(1))?).cloned()
    }

    pub(crate) fn any<T: Sample>(&mut self) -> Option<T> {
        T::sample(self)
    }
}

pub(crate) trait Sample: Sized {
    /// `None` if there is none to be had just now, as of favourites before the first is saved.
    fn sample(sampler: &mut Sampler) -> Option<Self>;
}

impl Desk {
    pub(super) fn random_command(&self, seed: u64) -> Command {
        let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let runner = TestRunner::new_with_rng(ProptestConfig::default(), rng);
        let mut sampler = Sampler { desk: self, runner };
        std::iter::repeat_with(|| sampler.any()).flatten().next().unwrap()
    }
}

/// Samples an enum: any of its variants, with a sample of each field.
macro_rules! derive_sample {
    ($(#[$_attribute:meta])* pub enum $name:ident {
        $($(#[$_note:meta])* $variant:ident $(($($item:ty),*))? $({ $($field:ident: $_type:ty),* $(,)? })?,)*
    }) => {
        impl $crate::tests::sample::Sample for $name {
            fn sample(sampler: &mut $crate::tests::sample::Sampler) -> Option<Self> {
                let variants: &[fn(&mut $crate::tests::sample::Sampler) -> Option<Self>] = &[$(
                    |_sampler| Some(Self::$variant
                        $(($(_sampler.any::<$item>()?),*))?
                        $({ $($field: _sampler.any()?),* })?)
                ),*];
                sampler.pick(variants)?(sampler)
            }
        }
    };
}
pub(crate) use derive_sample;

macro_rules! samples {
    (|$sampler:ident| $($type:ty => $sample:expr,)*) => {
        $(impl Sample for $type {
            fn sample($sampler: &mut Sampler) -> Option<Self> {
                $sample
            }
        })*
    };
}

const TEXTS: [&str; 4] = [
    "bo$2bo$3o!",
    "x = 3, y = 1, rule = /2/3:T20,9\nABA!",
    "x = 2, y = 2, rule = LifeHistory\n2A$CF!",
    "hello",
];
const FILES: [&str; 6] = ["a.rle", "a.rle", "b.mc", "c.lesson", "missing/d.rle", ""];

samples! { |it|
    bool => it.draw(any::<bool>()),
    u8 => it.draw(0..4u8),
    u32 => it.draw(0..12u32),
    u64 => it.draw(0..30u64),
    usize => it.pick(&[0, 0, 0, 1, 3, 4]),
    i32 => it.draw(-2..=2),
    isize => it.draw(-2..=2isize),
    // A scale, and then a pixel near the middle of the board.
    f64 => it.pick(&[1.0, 1.5]),
    [f64; 2] => it.draw([220.0..280.0, 220.0..280.0]),
    [u32; 2] => it.pick(&[[900, 700]]),
    String => it.pick(&["", "Hi", "Zoë @"]).map(String::from),
    TextSource => it.pick(&TEXTS).map(TextSource::from),
    PathBuf => {
        let folder = it.desk.file("files");
        fs::create_dir_all(&folder).unwrap();
        let mut paths = FILES.map(|name| folder.join(name)).to_vec();
        // A copy, since a command may write to it.
        if let Some(favourite) = it.any::<Arc<Entry>>() {
            _ = fs::copy(&favourite.path, folder.join("favourite.rle"));
            paths.push(folder.join("favourite.rle"));
        }
        it.pick(&paths)
    },
    Point => it.draw((-3..=3i64, -3..=3i64)).map(|(x, y)| Point::new(x, y)),
    Rule => it.draw(any_rule()),
    Topology => it.draw(any_topology()),
    Symmetry => it.pick(&Symmetry::ALL),
    Screen => it.pick(Screen::ALL),
    crate::LearnSection => {
        use crate::LearnSection::*;
        it.pick(&[Challenges, Lessons, Collection])
    },
    Speed => it.draw(0..12usize).map(Speed::at_stop),
    Button => it.pick(&[Button::Left, Button::Left, Button::Right, Button::Middle]),
    Tool => {
        use Tool::*;
        it.pick(&[Draw, Erase, Line, Fill, Text, Pick, Move, Select])
    },
    Brush => it.pick(&Brush::ALL),
    Dial => it.pick(&[Dial::Radius, Dial::Slowness, Dial::Centre, Dial::Width, Dial::Ring(0), Dial::Ring(1)]),
    Direction => it.pick(&[Direction::Forward, Direction::Back]),
    PasteMode => it.pick(&[PasteMode::Or, PasteMode::Copy, PasteMode::Xor]),
    Mirror => it.pick(&[Mirror::Off, Mirror::LeftRight, Mirror::FourWay, Mirror::EightWay]),
    PaletteName => it.pick(&PaletteName::ALL),
    Theme => it.pick(&[Theme::System, Theme::Light, Theme::Dark]),
    Keep => it.pick(&[Keep::AsDrawn, Keep::AsNow]),
    SearchKind => it.pick(&[SearchKind::Backwards, SearchKind::Soups, SearchKind::Order]),
    discover::OrderForm => {
        let (_, preset) = it.pick(&discover::OrderForm::presets())?;
        let hold = it.pick(&discover::Hold::ALL)?;
        Some(discover::OrderForm { period: it.any()?, hold, ..preset })
    },
    SoupSymmetry => it.pick(&Vec::from_iter(SoupSymmetry::all())),
    Shelf => {
        let folder = Shelf::Folder(it.any()?);
        it.pick(&[Shelf::StartHere, Shelf::Favourites, folder])
    },
    Lesson => it.pick(&[Lesson::built_in()[0].clone(), it.desk.lesson_maker.draft().clone()]),
    Arc<store::ShelvedLesson> => it.pick(it.desk.lesson_shelf.lessons()),
    Worksheet => it.any::<Lesson>().map(|mut lesson| {
        lesson.pages.truncate(1);
        Worksheet::in_english(lesson)
    }),
    Pace => Some(Pace { generations: it.any(), explain: it.any(), ..Pace::default() }),
    Option<challenge::Goal> => Some(it.pick(&challenge::Goal::KINDS).filter(|_| it.any() == Some(true))),
    Option<Vec<String>> => it.pick(&[None, Some(vec!["F9".into()])]),
    Option<String> => it.pick(&[None, Some("7".into())]),
    scripting::Script => Some(scripting::Script::File(it.any()?)),
    Option<u32> => it.pick(&[None, Some(0), Some(3)]),
    store::Creature => it.pick(&it.desk.collection.specimens()).map(|specimen| specimen.creature),
    Arc<Entry> => it.pick(it.desk.library.favourites()),
    SweepFilter => Some(SweepFilter { survives: it.any()?, emits: it.any()?, ..SweepFilter::default() }),
    Tally => it.pick(&it.desk.board.insight.inventory()?.tallies),
    Document => it.pick(&["", "T20,9"]).map(|grid| {
        Document::new(testing::world(GLIDER, "Life", grid))
    }),
    Source => match it.draw(0..4)? {
        0 => Some(Source::File(it.any()?)),
        1 => Some(Source::RecentBoard(it.pick(it.desk.library.recent_boards())?.path.clone())),
        2 => Some(Source::Found(Box::new(it.any()?))),
        _ => it.pick(&Vec::from_iter(&lifeforms_analysis::classics()[..3])).map(Source::Classic),
    },
    Chosen => Some(Chosen::Reading(Box::new(Reading::of(it.any()?)))),
    Purpose => it.pick(&[
        Purpose::Stamp { path: None, origin: Origin::Given },
        Purpose::Pasted { was_copied_here: false },
    ]),
    Box<Request> => {
        let palette = PaletteName::default().palette(false);
        Some(Box::new(Request::reveal(it.any()?, 1, palette)))
    },
    Vec<PathBuf> => Some(Vec::from_iter([it.any(), it.any().filter(|_| it.any() == Some(true))].into_iter().flatten())),
    CheckPage => it.pick(&[CheckPage::Output, CheckPage::TestBoard, CheckPage::Class]),
    Option<Start> => it.pick(&[None, Some(Start::Drawing), Some(Start::FirstBoard), Some(Start::TestBoard)]),
    Option<Rule> => Some(it.any::<Rule>().filter(|_| it.any() == Some(true))),
    Option<bool> => it.pick(&[None, Some(false), Some(true)]),
    Option<[u32; 2]> => it.pick(&[None, Some([0, 0]), Some([1, 7]), Some([12, 9])]),
    lifeforms_analysis::Notation => it.pick(&lifeforms_analysis::Notation::ALL),
    class::Export => it.pick(&[class::Export::Table, class::Export::Printout(Default::default())]),
    Option<Pixel> => Some(it.any::<Pixel>().filter(|_| it.any() == Some(true))),
}
