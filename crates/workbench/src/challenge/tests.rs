//! The judge, held against the built-in challenges.

use super::*;
use crate::store::Page;
use lifeforms_core::testing::{GLIDER, drawn, oracle, world};
use std::collections::HashSet;

fn challenges() -> impl Iterator<Item = (&'static Page, &'static Challenge)> {
    ChallengePath::get().lesson.pages.iter().map(|page| (page, page.challenge.as_ref().unwrap()))
}

fn judged(page: &Page, cells: &Pattern) -> Verdict {
    let challenge = page.challenge.as_ref().unwrap();
    challenge.judge(&page.document.world, cells, Budget::STANDARD, &Cancel::never()).unwrap()
}

fn at(picture: &str, x: i64, y: i64) -> Pattern {
    let cells = drawn(picture);
    cells.translated(Point::new(x, y) - cells.bounds().unwrap().corner())
}

#[test]
fn the_path_has_every_goal_and_the_four_games_and_each_page_is_whole() {
    for kind in Goal::KINDS {
        assert!(challenges().any(|(_, it)| it.goal.name() == kind.name()), "{kind:?}");
    }
    for game in ["Life", "Seeds", "High Life", "Life Without Death", "WireWorld"] {
        let rule: Rule = game.parse().unwrap();
        assert!(challenges().any(|(page, _)| *page.document.world.rule() == rule), "{game}");
    }
    let mut headings = HashSet::new();
    for (page, challenge) in challenges() {
        let Document { name, comments, world, .. } = &page.document;
        assert!(headings.insert(name) && !comments.is_empty() && !challenge.hint.is_empty());
        let solution = challenge.solution.clone().unwrap_or_default();
        let all = world.pattern().overlaid(&solution).bounds().unwrap();
        let all = challenge.area.map_or(all, |area| area.union(all));
        assert!(page.framing.unwrap().area().encloses(all), "{name} is out of sight");
    }
    // Learn has room for six in a row.
    assert!(ChallengePath::get().chapters.iter().all(|chapter| chapter.pages.len() <= 6));
}

#[test]
fn neither_the_untouched_start_nor_a_cheap_cheat_solves_any() {
    for (page, challenge) in challenges() {
        let board = &page.document.world;
        let start = challenge.start(board).pattern().clone();
        let view = Pattern::filled(page.framing.unwrap().area());
        let mut cheats = vec![
            ("nothing done", start.clone()),
            ("the board wiped", Pattern::default()),
            ("the page's own cells", board.pattern().clone()),
            ("every square clicked", start.without(&view).overlaid(&view.without(&start))),
            ("a stray cell", start.overlaid(&at("O", 30, -30))),
        ];
        if !start.is_empty() {
            for picture in ["OO\nOO", "OOO", GLIDER] {
                cheats.push(("something else in its place", at(picture, 30, -30)));
                cheats.push(("something else beside it", start.overlaid(&at(picture, 30, -30))));
            }
        }
        if let Some(solution) = &challenge.solution {
            let last = Pattern::from_iter(solution.points().pop());
            cheats.push(("one cell short", start.overlaid(&solution.without(&last))));
        }
        for (cheat, cells) in cheats {
            assert!(!judged(page, &cells).is_right, "{}: {cheat}", page.document.name);
        }
    }
}

#[test]
fn each_prediction_has_the_changes_that_its_words_speak_of() {
    let counts = challenges().filter(|(_, it)| it.is_prediction()).map(|(page, _)| {
        let now = &page.document.world;
        let changes = lifeforms_analysis::changes(now, &oracle::advance(now, 1));
        (changes.born.population(), changes.dying.population())
    });
    assert_eq!(Vec::from_iter(counts), [(1, 0), (0, 2), (0, 1), (2, 2), (4, 2), (1, 0)]);
}

#[test]
fn a_near_miss_is_told_what_happened_and_any_right_answer_passes() {
    let wire =
        |x, y, width| crate::commands::paint::in_state(Rect::new(x, y, width, 1).points(), 3);
    for (heading, added, is_right, words) in [
        ("A cell is born", at("O", 1, -1), false, "Not that one. 1 living neighbour"),
        ("All at once", at("O\n.\nO", 0, -1), false, "Good so far! 2 more cells will die."),
        ("What came before?", at("OOO", 0, 0), false, "different shape"),
        ("What came before?", at(".O\nOO", 1, 1), true, "just that shape"),
        ("Never changes", at("OO\nO.", 0, 0), false, "So close: it gets there after 1"),
        ("Never changes", at("OOO", 0, 0), false, "comes back every 2"),
        ("Never changes", at(".O.\nO.O\n.O.", 0, 0), true, "Tub"),
        ("The blinker", at("OO", 0, 0), false, "Add 1 more cell"),
        ("The blinker", at("O\nO\nO", 2, 0), true, "Blinker"),
        ("A hundred generations", at(GLIDER, 0, 0), false, "flies away"),
        ("A hundred generations", at("OOOOO", 0, 0), false, "It lasts 6 generations"),
        ("A flicker in Seeds", at("OO", 0, 0), false, "flies away"),
        ("Catch the glider", at("OO..\nO...\n.OOO\n...O", 2, 3), false, "left over"),
        ("Keep clear", wire(-2, 0, 2).overlaid(&wire(1, 0, 2)), false, "cross"),
        ("Finish the diode", wire(2, 0, 1), false, "Nothing gets to"),
    ] {
        let (page, challenge) = challenges().find(|it| it.0.document.name == heading).unwrap();
        let verdict =
            judged(page, &challenge.start(&page.document.world).pattern().overlaid(&added));
        let said = verdict.words.to_string();
        assert!(verdict.is_right == is_right && said.contains(words), "{heading}: {said}");
    }
}

#[test]
fn a_prediction_with_many_states_asks_only_which_cells_change() {
    let wire = lifeforms_format::read(b"x = 4, y = 1, rule = WireWorld\nBA2C!").unwrap().document;
    let challenge = Challenge::new(Goal::Predict { generations: 1 });
    let mut answer = answer::Answer::new(&challenge, &wire.world);
    for cell in &wire.world.pattern().points()[..3] {
        answer.paint(*cell, answer.next_state(*cell)).unwrap();
    }
    let page = Page { challenge: Some(challenge), ..Page::new(wire) };
    assert!(judged(&page, &answer.cells()).is_right);
}

#[test]
fn an_answer_is_run_in_the_pages_own_world() {
    let page = |grid| Page {
        challenge: Some(Challenge::new(Goal::StillLife)),
        ..Page::new(Document::new(world("", "Life", grid)))
    };
    let corners = at("O....O\n......\n......\n......\n......\nO....O", -3, -3);
    assert!(judged(&page("T6,6"), &corners).is_right);
    assert!(!judged(&page("P6,6"), &corners).is_right);
}
