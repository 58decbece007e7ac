use super::*;
use crate::challenge::Goal;
use lifeforms_core::testing::{GLIDER, any_topology, any_world, oracle, seeded, world};
use proptest::prelude::*;

const SAMPLE: &str = include_str!("../../../../../tests/stored/1/two-pages.lesson");
const WITH_GOALS: &str = include_str!("../../../../../tests/stored/2/with-goals.lesson");

fn sample() -> Lesson {
    let page = |name: &str, caption: &str, world, framing| Page {
        framing,
        ..Page::new(Document {
            name: name.into(),
            comments: caption.into(),
            ..Document::new(world)
        })
    };
    let close = world(GLIDER, "High Life", "T100,100");
    let framing = Framing::parse("12.5 x 10 around 1,2");
    Lesson {
        title: "Gliders, près et loin".into(),
        pages: vec![
            page("Close up", "Where will it be in \"four\" steps?", close, framing),
            page("Seeds", "", world(GLIDER, "Seeds", ""), None),
        ],
    }
}

fn refusal(text: &str) -> String {
    Lesson::read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_lesson_in_format_1_opens_whole_however_an_editor_saved_it() {
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (ansi, ..) = encoding_rs::WINDOWS_1252.encode(SAMPLE);
    for bytes in [SAMPLE.as_bytes(), windows.as_bytes(), &utf16, &ansi] {
        assert_eq!(Lesson::read(bytes), Ok(sample()));
    }
}

#[test]
fn line_ends_make_no_difference_to_a_caption_of_several_lines() {
    let clean = SAMPLE.replace("caption = \"\"", "caption = '''\nOne.\nTwo.'''");
    let lesson = Lesson::read(clean.replace('\n', "\r\n").as_bytes()).unwrap();
    assert_eq!(lesson.pages[1].document.comments, "One.\nTwo.");
    assert_eq!(Lesson::read(clean.as_bytes()), Ok(lesson));
}

#[test]
fn a_lesson_in_format_2_opens_whole_and_is_written_back_the_same() {
    let lesson = Lesson::read(WITH_GOALS.as_bytes()).unwrap();
    let [plain, catch, reach] = &lesson.pages[..] else { panic!("it has three pages") };
    let (speed, generations) = (Some(2), Some(4));
    let pace = Pace { speed, generations, explain: Some(true), ..Pace::default() };
    assert_eq!((plain.pace, &plain.challenge), (pace, &None));
    let catch = catch.challenge.as_ref().unwrap();
    assert_eq!((catch.goal, &*catch.hint), (Goal::Catch, "Aim at its corner."));
    assert_eq!(catch.area, Some(Rect::new(2, 2, 6, 6)));
    assert_eq!(catch.piece.as_ref().map(Pattern::population), Some(7));
    assert_eq!(catch.solution.as_ref().and_then(Pattern::bounds), Some(Rect::new(3, 3, 4, 4)));
    let expected = Challenge {
        min_cells: Some(1),
        max_cells: Some(3),
        target: Some(Rect::new(6, 0, 1, 1)),
        avoid: Some(Rect::new(6, 2, 1, 1)),
        ..Challenge::new(Goal::Reach)
    };
    assert_eq!(reach.challenge, Some(expected));
    assert_eq!(Lesson::read(lesson.text().unwrap().as_bytes()), Ok(lesson));
}

#[test]
fn a_challenge_that_nobody_could_play_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("\"catch\"", "\"juggle\"", "page 2: unknown variant `juggle`"),
        ("\"reach\"", "\"raech\"", "`grows`, `reach`"),
        ("max-cells = 3", "max-cells = -3", "page 3: invalid value"),
        ("\"catch\"", "\"catch\"\nperiod = 2", "unknown field `period`"),
        ("\"catch\"", "\"lasts\"", "missing field `generations`"),
        ("\"catch\"", "\"grows\"\ncells = 0", "page 2: a goal's number is from 1 to"),
        ("width = 6", "width = -6", "page 2: an area of its challenge has no size"),
        ("x = 6\ny = 0", "x = 9223372036854775807\ny = 0", "page 3: an area"),
        ("min-cells = 1", "min-cells = 4", "page 3: its limits allow no number"),
        ("min-cells = 1\nmax-cells = 3", "min-cells = 2001", "page 3: an answer can have at most"),
        ("2o$o$b3o$3bo!", "!", "page 2: its piece has no cells"),
        ("speed", "sped", "page 1: unknown field `sped`"),
    ] {
        let said = refusal(&WITH_GOALS.replacen(old, new, 1));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_pace_out_of_range_is_refused_with_its_page_and_key_and_range() {
    let with_pace = |line: &str| format!("{SAMPLE}\n[page.pace]\n{line}\n");
    for (key, most) in [("generations", 1000), ("speed", 60 << 30), ("step", 1_i64 << 62)] {
        for number in [1, most] {
            assert!(Lesson::read(with_pace(&format!("{key} = {number}")).as_bytes()).is_ok());
        }
        for number in [-1, 0, most + 1, i64::MAX] {
            let said = refusal(&with_pace(&format!("{key} = {number}")));
            let cause = format!("page 2: `{key}` in its pace must be from 1 to {most}");
            assert!(said.contains(&cause), "{said}");
        }
    }
}

#[test]
fn a_lesson_is_known_by_its_contents_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.txt");
    sample().save(&path).unwrap();
    assert!(Lesson::is_at(&path));
    std::fs::write(&path, "#C kind of a Lifeforms lesson\n3o!").unwrap();
    assert!(!Lesson::is_at(&path));
}

#[test]
fn a_damaged_lesson_is_refused_with_its_cause() {
    let long = format!("caption = \"{}\"", "é".repeat(401));
    for (old, new, cause) in [
        ("version = 1", "version = 3", "from a newer Lifeforms"),
        ("version = 1", "version = 0", "does not give its version"),
        ("Lifeforms lesson", "Shopping list", "not a lesson"),
        ("\"Seeds\"", "\"Seeds", "damaged: line 22"),
        ("heading = \"Seeds", "haeding = \"Seeds", "page 2: unknown field `haeding`"),
        ("B2/S", "B9/S", "page 2: its board: line 2"),
        ("3o!", "3o", "page 1: its board"),
        ("12.5", "nan", "page 1: its view"),
        ("caption = \"\"", &long, "page 2: a caption can be at most 400"),
        ("page-count = 2", "page-count = 3", "cut short, with 2 of its 3 pages"),
    ] {
        let said = refusal(&SAMPLE.replacen(old, new, 1));
        assert!(said.contains(cause), "{said}");
    }
    assert!(refusal(&" ".repeat((16 << 20) + 1)).contains("at most 16 MiB"));
    let many = SAMPLE.to_owned() + &"[[page]]\nboard = 'o!'\n".repeat(199);
    assert!(refusal(&many).contains("from 1 to 200 pages, not 201"));
}

#[test]
fn far_apart_cells_are_refused_before_they_are_all_read() {
    // Read to their ends, these would be refused for other causes: a last mark, and too many nodes.
    let rle = format!("x = 0, y = 0\n{}?!", "99999999bo".repeat(700_000));
    let pairs = String::from_iter((0..600_000u64).map(|x| format!("{} 0\n", x << 38)));
    for board in [rle, format!("#Life 1.06\n{pairs}"), pairs] {
        let text =
            format!("version = 1\nkind = 'Lifeforms lesson'\n[[page]]\nboard = '''{board}'''");
        let said = refusal(&text);
        assert!(said.contains("at most 256 MiB of memory"), "{said}");
    }
}

#[test]
fn the_limit_on_nodes_is_for_all_the_states_of_a_list_together() {
    let cells = (1..50u64).map(|state| format!("{},0,{state}\n", state << 30));
    let list = String::from_iter(cells);
    let read = |max_nodes| {
        let options = lifeforms_format::ReadOptions { max_nodes, ..Default::default() };
        options.read(format!("Rule: /2/99\nx,y,state\n{list}").as_bytes())
    };
    assert_eq!(read(None).unwrap().document.world.pattern().population(), 49);
    assert!(read(Some(20)).unwrap_err().has_too_many_nodes());
}

#[test]
fn a_lesson_that_is_cut_off_anywhere_never_opens_in_part() {
    let text = sample().text().unwrap();
    for length in 0..text.trim_end().len() {
        assert!(Lesson::read(&text.as_bytes()[..length]).is_err(), "{length}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_board_and_any_words_come_back(
        world in any_world(any_topology()),
        words in "(\\PC|[\n\r\t\0\"'\\\\]){0,60}",
    ) {
        let document = Document { name: words.clone(), comments: words.clone(), ..Document::new(world) };
        let lesson = Lesson { title: words, pages: vec![Page::new(document)] };
        prop_assert_eq!(Lesson::read(lesson.text().unwrap().as_bytes()), Ok(lesson));
    }
}

#[test]
fn the_built_in_lessons_do_what_their_captions_say() {
    let pages = Lesson::built_in().iter().flat_map(|lesson| &lesson.pages);
    let later = |heading: &str, generations| {
        let page = pages.clone().find(|page| page.document.name == heading).unwrap();
        oracle::advance(&page.document.world, generations).pattern().clone()
    };
    for (heading, generations, population) in [
        ("Loneliness", 1, 0),
        ("Birth", 1, 4),
        ("Overcrowding", 1, 8),
        ("Life", 0, 12),
        ("High Life", 12, 24),
        ("A flat world", 48, 4),
        ("The eater", 60, 7),
        ("The queen bee", 15, 18),
        ("The gun", 60, 46),
    ] {
        assert_eq!(later(heading, generations).population(), population, "{heading}");
    }
    for (heading, period) in
        [("Survival", 1), ("All at once", 2), ("A round world", 48), ("The shuttle", 30)]
    {
        assert_eq!(later(heading, period), later(heading, 0), "{heading}");
    }
}
