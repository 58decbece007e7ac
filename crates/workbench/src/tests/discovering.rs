//! Running backwards, and hunting soups.

use super::*;
use crate::discover::SearchKind;
use crate::discover::hunt::{Find, Section};
use lifeforms_analysis::{Budget, census};
use lifeforms_render::PaletteName;

impl Desk {
    /// Searches until the ancestor is so many generations back, or until the search ends.
    fn run_backwards(&mut self, depth: usize) -> String {
        self.give(StartOrStop);
        self.wait_until(|desk| {
            let ancestor = desk.discover.reversal.search.ancestor();
            !desk.is_running() || ancestor.is_some_and(|it| it.depth() >= depth)
        });
        self.give(Stop);
        self.discover.reversal.search.status().unwrap().to_string()
    }

    fn ancestor(&self) -> Option<Document> {
        self.discover.reversal.search.document()
    }

    /// Shows a game's stored finds.
    fn hunting(mut self, game: &str) -> Self {
        self.give(ChooseSearch(SearchKind::Soups));
        self.finish(SetSearchRule(game.parse().unwrap()));
        self
    }

    /// Gives a command, and waits for all the hunt's jobs.
    fn finish(&mut self, command: Command) {
        self.give(command);
        self.wait_until(|desk| desk.discover.hunt.pending.is_empty());
    }

    /// Hunts until the gallery has changed.
    fn start_hunt(&mut self) {
        let revision = self.discover.hunt.revision();
        self.give(StartOrStop);
        self.wait_until(|desk| desk.discover.hunt.revision() > revision);
    }

    fn hunt_briefly(&mut self) {
        self.start_hunt();
        _ = self.execute(Stop);
        assert!(!self.is_running() && self.discover.hunt.unsaved().is_some());
        self.finish(Stop);
    }

    fn finds(&self) -> &[Find] {
        self.discover.hunt.finds()
    }

    fn hunt_status(&self) -> String {
        self.discover.hunt.status().to_string()
    }

    fn soups(&self) -> u64 {
        lifeforms_core::parse_number(self.hunt_status().split(' ').next().unwrap()).unwrap()
    }
}

#[test]
fn a_stopped_search_keeps_an_ancestor_of_the_word() {
    let mut desk = Desk::after(Desk::set_rule, "LifeHistory");
    desk.give(SetWord("Hi".into()));
    let status = desk.run_backwards(2);
    let (search, document) = (&desk.discover.reversal.search, desk.ancestor().unwrap());
    let depth = search.ancestor().unwrap().depth() as u64;
    assert_eq!(status, format!("Found {depth} generations back."));
    assert_eq!(document.name, "Ancestor of Hi");
    assert_eq!(document.comments, format!("Becomes \"Hi\" at generation {depth}."));
    let last = oracle::advance(&document.world, depth);
    assert_eq!(last.pattern(), search.target().unwrap().pattern());
    assert_eq!(search.ancestor().unwrap().frames().last(), Some(&last));
    let animation = search.animation(PaletteName::Ocean.palette(false)).unwrap();
    assert_eq!(animation.generations, Some(depth + 1));

    desk.give(OpenFound);
    desk.give(Clear);
    assert_eq!(desk.recent_cells(), [document.world.pattern().clone()]);
}

#[test]
fn neither_another_word_nor_another_search_loses_an_ancestor() {
    let mut desk = Desk::after(Desk::choose_world, "");
    desk.give(SetWord("Zoë".into()));
    desk.run_backwards(3);
    let found = desk.ancestor().unwrap().world;
    for (word, is_same) in [("Zoëx", false), ("Zoë@", false), ("ZOE", true), ("Zoe\u{308}", true)]
    {
        desk.give(SetWord(word.into()));
        assert_eq!(desk.ancestor().map(|it| it.world), is_same.then(|| found.clone()));
    }
    _ = desk.execute(StartOrStop);
    assert!(desk.is_running() && desk.ancestor().unwrap().world == found);
}

#[test]
fn the_status_says_why_there_is_no_ancestor() {
    for (world, words) in [
        (testing::world("O", "Life", "P1,1"), "no past"),
        (testing::world("OOO OOO OOO", "B8/S", ""), "Garden of Eden"),
        (testing::world("O", "Brian's Brain", ""), "two states"),
        (testing::world("", "Life", ""), "no cells"),
    ] {
        let mut desk = Desk::new();
        desk.board.replace(Document::new(world), Origin::Given);
        desk.give(ReverseDrawing(true));
        let status = desk.run_backwards(1);
        assert!(status.contains(words) && desk.ancestor().is_none(), "{status}");
    }
}

#[test]
fn finds_are_kept_added_to_and_forgotten() {
    let mut first = Desk::new().hunting("Life");
    first.hunt_briefly();
    let finds = first.finds();
    assert!(finds.is_sorted_by_key(|find| find.section));
    assert!(finds.iter().any(|find| find.section == Section::LongestLived));
    let objects_of = |world| census(world, Budget::CENSUS, &Cancel::never()).unwrap().objects;
    let shown = &objects_of(&finds[0].picture)[0].apgcode;
    assert!(objects_of(&finds[0].soup.world).iter().any(|tally| tally.apgcode == *shown));

    let mut second = first.second_copy().hunting("Life");
    assert_eq!((second.finds(), second.soups()), (finds, first.soups()));
    second.hunt_briefly();
    assert!(second.soups() > first.soups());

    first.finish(ForgetFinds);
    assert!(first.finds().is_empty() && first.notice().is_none());
    assert_eq!(first.second_copy().hunting("Life").finds(), []);
    second.hunt_briefly();
    second.finish(SetSoupSymmetry("D8_1".parse().unwrap()));
    assert_eq!(second.finds(), []);
}

#[test]
fn a_hunt_that_is_left_for_another_game_is_saved_and_not_shown() {
    let mut desk = Desk::new().hunting("Life");
    desk.start_hunt();
    desk.give(SetSearchRule("W30".parse().unwrap()));
    desk.finish(StartOrStop);
    assert!(desk.finds().is_empty() && desk.hunt_status().contains("cannot be hunted"));
    assert!(desk.second_copy().hunting("Life").soups() > 0);
}

#[test]
fn damaged_finds_are_set_aside_and_newer_ones_are_left_alone() {
    let mut desk = Desk::new().hunting("Life");
    desk.hunt_briefly();
    let path = desk.config("finds/B3 S23 d1d8d274 C1.toml");
    fs::write(&path, "version = 1\nsoups = [").unwrap();
    assert!(
        desk.second_copy().hunting("Life").notice_text().contains("set aside") && !path.exists()
    );

    fs::write(&path, "version = 99\n").unwrap();
    desk.hunt_briefly();
    assert!(desk.says("newer") && desk.soups() > 0);
    desk.finish(ForgetFinds);
    assert_eq!(fs::read_to_string(&path).unwrap(), "version = 99\n");
}

#[test]
fn a_hunt_in_a_game_that_explodes_ends_by_itself() {
    let mut desk = Desk::new().hunting("Seeds");
    desk.finish(StartOrStop);
    assert!(desk.hunt_status().starts_with("Soups explode in this game"));
    assert_eq!(desk.finds()[0].title.to_string(), "Explodes");
}

#[test]
fn a_survey_gives_objects_to_stamp_and_stores_nothing() {
    let mut desk = Desk::new();
    desk.finish(Survey);
    let blinker = desk.finds().iter().find(|find| find.section == Section::Oscillators).unwrap();
    assert_eq!(blinker.title.to_string(), "Blinker");
    assert_eq!(blinker.detail.to_string(), "Oscillator, period 2");
    assert_eq!(blinker.picture.pattern().population(), 3);
    assert!(desk.discover.hunt.is_survey() && !desk.config("finds").exists());
}

#[test]
fn a_survey_follows_a_change_of_game() {
    let mut desk = Desk::new();
    desk.give(Survey);
    desk.give(Show(Screen::Play));
    desk.give(SetRule("B/S23".parse().unwrap()));
    desk.give(Show(Screen::Discover));
    desk.wait_until(|desk| !desk.finds().is_empty());
    assert!(desk.discover.hunt.is_survey());
    assert!(desk.finds().iter().all(|find| find.section == Section::StillLifes));
}
