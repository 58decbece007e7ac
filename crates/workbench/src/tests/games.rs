//! Random in the games that a soup does not suit, and bundles of patterns.

use super::*;

fn after_random(game: &str, grid: &str) -> Desk {
    let mut desk = Desk::after(Desk::set_rule, game);
    desk.choose_world(grid);
    desk.random();
    desk
}

#[test]
fn a_random_row_lies_along_the_top_and_a_patch_in_the_middle() {
    let row = after_random("Rule 30", "T100,100").cells().bounds().unwrap();
    assert!(row.y == -50 && row.height == 1 && row.width > 70, "{row:?}");
    assert_eq!(after_random("Critters", "T100,100").cells().bounds(), Some(Rect::centred(34, 34)));
}

#[test]
fn every_new_board_has_soups_of_its_own() {
    let mut desk = Desk::new();
    let [first, second] = [(); 2].map(|()| {
        desk.give(NewTab);
        desk.random();
        desk.cells().clone()
    });
    assert!(first != second);
}

#[test]
fn random_says_so_when_it_knows_no_lively_start() {
    for (game, grid, has_none) in [
        ("JvN29", "T100,100", true),
        ("Langton's Loops", "T10,10", true),
        ("Langton's Loops", "T100,100", false),
        ("Star Wars", "T100,100", false),
    ] {
        let desk = after_random(game, grid);
        assert_eq!(desk.says("no lively start"), has_none, "{game}");
        assert!(!desk.cells().is_empty());
    }
}

#[test]
fn a_post_offers_all_of_its_patterns_and_is_never_written_over() {
    let post = "Two of mine:\n#N c/4 ship\nx = 3, y = 3\nbo$2bo$3o!\nand\n2o$2o!\n";
    let mut desk = Desk::new();
    desk.open_file("post.rle", post);
    let Some(Choice::Member(choice)) = desk.board.incoming.take_choice() else { panic!() };
    let members = choice.bundle.members().to_vec();
    assert_eq!(Vec::from_iter(members.iter().map(|it| it.file_name())), ["c/4 ship", "Pattern 2"]);

    let path = choice.purpose.path().unwrap().to_owned();
    desk.give(OpenChosen(Chosen::Member(choice.bundle, members[1].clone()), choice.purpose));
    assert_eq!((desk.cells().population(), desk.document().name.as_str()), (4, ""));
    desk.give(Save);
    assert_eq!(std::fs::read_to_string(path).unwrap(), post);
}

#[test]
fn a_bundle_waits_for_a_choice_and_shows_what_each_member_is() {
    let mut desk = Desk::with("OO");
    let members = [("ships/glider.rle", "bo$2bo$3o!"), ("torn.rle", "x = 1, y = 1\n?")];
    desk.open_file("bundle.zip", testing::zipped(&members));
    let Some(Choice::Member(mut choice)) = desk.board.incoming.take_choice() else { panic!() };
    assert_eq!(desk.cells().population(), 2);

    while choice.listing().iter().any(|listed| listed.preview.is_none()) {
        desk.jobs.wait(Duration::from_millis(50));
    }
    let listing = choice.listing().clone();
    let cause = listing[0].preview.clone().unwrap().unwrap_err();
    assert!(cause.to_string().contains("line 2"));
    assert!(matches!(&listing[1].preview, Some(Ok(preview)) if preview.population == 5));
    assert!(
        listing[1].matches("GLIDER ships", &lifeforms_core::English)
            && !listing[0].matches("glider", &lifeforms_core::English)
    );

    let member = listing[1].member.clone();
    desk.give(OpenChosen(Chosen::Member(choice.bundle, member), choice.purpose));
    assert_eq!((desk.cells().population(), desk.document().name.as_str()), (5, "glider"));
}
