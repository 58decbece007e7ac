//! In another language: the program's words are translated, and the user's and the files' are not.

use super::*;
use crate::challenge::ChallengePath;
use crate::store::Page;
use crate::wording::{self, board_name, name, prose, title};
use lifeforms_analysis::{classics, object_names};
use lifeforms_core::{English, Language, NumberStyle};

/// Capitals, with Spanish numbers.
struct Shouting;

impl Language for Shouting {
    fn text(&self, english: &str) -> String {
        english.to_uppercase()
    }

    fn plural(&self, english: &[&str; 2], count: u64) -> String {
        English.plural(english, count).to_uppercase().replace("{N}", "{n}")
    }

    fn numbers(&self) -> NumberStyle {
        NumberStyle::of("es")
    }
}

impl Desk {
    fn shown_words(&self) -> [String; 2] {
        [board_name(&self.board, &Shouting), prose(&self.document().comments, &Shouting).into()]
    }
}

#[test]
fn built_in_lessons_are_translated_and_are_in_the_template() {
    let template = include_str!("../../../../translations/lifeforms.pot");
    let is_listed =
        |text: &str| template.contains(&format!("msgid \"{}\"", text.replace('"', "\\\"")));
    for lesson in Lesson::built_in().iter().chain([&ChallengePath::get().lesson]) {
        assert_eq!(title(lesson, &Shouting), lesson.title.to_uppercase());
        for Page { document, challenge, .. } in &lesson.pages {
            let (heading, caption) = (&document.name, &document.comments);
            assert_eq!(name(heading, caption, &Shouting), heading.to_uppercase());
            let hint = challenge.as_ref().map_or("", |it| &it.hint);
            for text in [caption, hint] {
                assert_eq!(prose(text, &Shouting), text.to_uppercase());
                assert!(is_listed(heading) && is_listed(text), "{heading}: {text}");
            }
        }
    }
    object_names().for_each(|(.., name)| assert!(is_listed(name), "{name}"));
}

#[test]
fn the_users_words_are_never_translated() {
    let block = classics().iter().find(|it| it.name == "Block").unwrap();
    let mut desk = Desk::new();
    desk.give(OpenListed(Source::Classic(block)));
    let mut desk = desk.restarted();
    assert_eq!(desk.shown_words(), ["BLOCK".into(), block.about.to_uppercase()]);
    for own in ["Block", "Soup: Block"] {
        desk.open_file("own.rle", format!("#N {own}\n#C Start\nx = 2, y = 2\n2o$2o!"));
        assert_eq!(desk.shown_words(), [own, "Start"]);
    }
    let pages = vec![Page::new(desk.document().clone())];
    let lesson = Lesson { title: Lesson::built_in()[0].title.clone(), pages };
    assert_eq!(title(&lesson, &Shouting), lesson.title);
    assert_eq!(name("Block", wording::NEW_PAGE, &Shouting), "Block");
}

#[test]
fn a_name_that_the_program_gives_is_translated_until_the_user_changes_it() {
    let mut desk = Desk::with("OO\nOO");
    desk.finish_studies();
    desk.give(OpenCreature(desk.collection.found()[0].clone()));
    let mut desk = desk.restarted();
    assert_eq!(desk.shown_words(), ["BLOCK", "A CREATURE FROM YOUR COLLECTION."]);
    desk.give(Describe { name: "Boat".into(), author: String::new(), comments: String::new() });
    assert_eq!(desk.shown_words(), ["Boat", ""]);

    let challenge = &ChallengePath::get().lesson.pages[0].document.name;
    for (given, comments, shown) in [
        ("Soup: 12,345 generations", wording::HUNTED, "SOUP: 12.345 GENERATIONS"),
        ("Soup: Oscillator, period 1,200", wording::HUNTED, "SOUP: OSCILLATOR, PERIOD 1.200"),
        ("Soup: Pulsar", wording::SOUP_ADVICE, "SOUP: PULSAR"),
        ("Period-3 spaceship", wording::ORDERED, "PERIOD-3 SPACESHIP"),
        ("Still life", wording::ORDERED, "STILL LIFE"),
        ("Start", wording::ORDERED, "Start"),
        (challenge, wording::ANSWER, &challenge.to_uppercase()),
    ] {
        assert_eq!(name(given, comments, &Shouting), shown);
        assert_eq!(wording::name_in_notice(given, comments).translated(&Shouting), shown);
        assert_eq!(name(given, comments, &English), given);
    }
}

#[test]
fn an_example_and_an_ancestor_are_known_again_after_a_restart() {
    let mut desk = Desk::after(Desk::set_rule, "LangtonsAnt_RRLR");
    desk.give(ShowExample);
    let mut desk = desk.restarted();
    let [heading, story] = desk.shown_words();
    assert!(heading.starts_with("AN EXAMPLE OF "), "{heading}");
    assert_eq!(story, "ONE ANT, ON AN EMPTY PLANE.");

    desk.set_rule("Life");
    desk.give(SetWord("Hi".into()));
    desk.give(StartOrStop);
    desk.wait_until(|desk| desk.discover.reversal.search.ancestor().is_some());
    desk.give(Stop);
    desk.give(OpenFound);
    let [heading, story] = desk.restarted().shown_words();
    assert_eq!(heading, "ANCESTOR OF Hi");
    assert!(story.starts_with("BECOMES \"Hi\" AT GENERATION "), "{story}");
}
