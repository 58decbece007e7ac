use super::*;
use lifeforms_core::English;
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::fs;
use std::path::{Path, PathBuf};

/// The pages for developers.
const LEFT_OUT: [&str; 2] = ["architecture.md", "performance.md"];

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

fn files_in_docs(extension: &str) -> Vec<String> {
    let names = fs::read_dir(docs()).unwrap().map(|file| file.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).filter(|it| it.ends_with(extension)).collect()
}

fn manual() -> Manual {
    let term = |term: &str, meaning: &str| Term { term: term.into(), meaning: meaning.into() };
    let terms = vec![term("Ctrl+K", "Añadir un PLANEADOR"), term("F9", "放置滑翔机")];
    Manual::new(Page::of_terms("Keys", "", [TermList { title: "Mine".into(), terms }]), &English)
}

fn marked<'a>(typed: &str, text: &'a str) -> Vec<&'a str> {
    Query::new(typed).marks(text).into_iter().map(|mark| &text[mark]).collect()
}

/// The words that a reader of this Markdown would show, and the addresses of its links.
fn read_back(markdown: &str) -> (String, Vec<String>) {
    let (mut words, mut links) = (String::new(), Vec::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.push(dest_url.into_string());
            }
            _ => {}
        }
    }
    (words, links)
}

#[test]
fn every_page_in_docs_is_listed_or_knowingly_left_out() {
    let manual = manual();
    for file in files_in_docs(".md") {
        assert!(
            manual.place_of(&file).is_some() != LEFT_OUT.contains(&file.as_str()),
            "docs/{file} should be either in contents.rs or in LEFT_OUT"
        );
    }
}

#[test]
fn every_link_between_pages_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    let others = ["../README.md", "../CHANGELOG.md"].map(String::from);
    for page in files_in_docs(".md").into_iter().chain(others) {
        let path = docs().join(&page);
        let (_, links) = read_back(&fs::read_to_string(&path).unwrap());
        for link in links.iter().filter(|link| !is_web_link(link)) {
            let (file, anchor) = split_link(link);
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let blocks = || markdown::parse(file, &fs::read_to_string(&target).unwrap());
            let has_anchor = || anchor.is_empty() || page::find_anchor(&blocks(), anchor).is_some();
            if !(target.exists() && has_anchor()) {
                broken.push(format!("{page}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_screenshot_of_a_listed_page_is_built_in() {
    for block in manual().pages.iter().flat_map(|page| &page.blocks) {
        if let Kind::Picture { file } = &block.kind {
            assert_eq!(Picture::named(file).is_some(), file.ends_with(".png"), "{file}");
        }
    }
    let picture = Picture::named("window.png").unwrap();
    let half = picture.scaled(picture.width / 2).unwrap();
    assert!(half.height().abs_diff(picture.height / 2) <= 1);
}

#[test]
fn no_word_of_a_page_is_lost_or_changed_by_styles_and_marks() {
    let (manual, query) = (manual(), Query::new("e rule , - `"));
    let unspaced = |text: &str| String::from_iter(text.split_whitespace());
    for page in &manual.pages[1..] {
        let mut shown = String::new();
        for cell in page.blocks.iter().flat_map(|block| &block.cells) {
            let markdown = cell.to_markdown(&query.marks(cell.plain()), "#123456");
            assert_eq!(read_back(&markdown).0, cell.plain());
            shown += cell.plain();
        }
        let (written, _) = read_back(&fs::read_to_string(docs().join(page.file)).unwrap());
        assert_eq!(unspaced(&shown), unspaced(&written), "{}", page.file);
    }
}

#[test]
fn only_links_into_help_or_to_the_web_stay_links() {
    let manual = manual();
    let cells = manual.pages.iter().flat_map(|page| &page.blocks).flat_map(|block| &block.cells);
    let links = Vec::from_iter(cells.flat_map(|cell| read_back(&cell.to_markdown(&[], "")).1));
    assert!(links.iter().any(|link| is_web_link(link)));
    assert!(links.iter().any(|link| link == "guide.md#recent-boards"));
    for link in links {
        assert!(is_web_link(&link) != manual.place_of(&link).is_some(), "{link}");
    }
}

#[test]
fn markdown_becomes_a_flat_list_of_blocks() {
    let page = "# A `b`, c\r\n\r\none\r\ntwo\r\n\r\n3. x\r\n   - y\r\n4. z\r\n\r\n## A b c\r\n\r\n\
                ```\r\nf(\r\n  1)\r\n```\r\n\r\n![Seen](p.gif)\r\n";
    let heading = |level, anchor: &str| Kind::Heading { level, anchor: anchor.into() };
    let item = |depth, marker: &str| Kind::Item { depth, marker: marker.into() };
    let expected = [
        (heading(1, "a-b-c"), "A b, c"),
        (Kind::Paragraph, "one two"),
        (item(1, "3."), "x"),
        (item(2, "•"), "y"),
        (item(1, "4."), "z"),
        (heading(2, "a-b-c-1"), "A b c"),
        (Kind::Code, "f(\n  1)"),
        (Kind::Picture { file: "p.gif".into() }, "Seen"),
    ];
    let blocks = markdown::parse("page.md", page);
    let read = blocks.iter().map(|block| (block.kind.clone(), block.cells[0].plain()));
    assert_eq!(Vec::from_iter(read), expected);
}

#[test]
fn a_table_fills_the_page_and_its_wordy_column_gets_the_most() {
    let table = format!("| Key | Does | n |\n|---|---|--:|\n| F1 | {} | 7 |", "word ".repeat(40));
    let blocks = markdown::parse("page.md", &table);
    let Kind::TableRow { columns, is_head: true } = &blocks[0].kind else { panic!() };
    assert!((columns.iter().map(|column| column.share).sum::<f32>() - 1.0).abs() < 1e-6);
    assert!(columns[0].share > 0.05 && columns[1].share > 0.8, "{columns:?}");
    assert!(columns[2].is_right_aligned && !columns[1].is_right_aligned);
}

#[test]
fn matching_forgives_case_accents_and_plurals() {
    assert_eq!(marked("zoe", "so Zoë is ZOE"), ["Zoë", "ZOE"]);
    assert_eq!(marked("ZOE\u{308}", "so Zoë is"), ["Zoë"]);
    assert_eq!(marked("“gliders”", "A glider, two gliders"), ["glider", "gliders"]);
    assert_eq!(marked("ant", "Ants want an ant"), ["Ants", "ant"]);
    assert_eq!(marked("life 2x2", "HighLife, 2×2"), ["Life", "2×2"]);
    assert!(marked(" \u{301} ", "anything").is_empty());
}

#[test]
fn a_search_finds_sections_with_all_its_words_and_headings_first() {
    let manual = manual();
    let search = |typed| manual.search(&Query::new(typed));
    let best = &search("where work kept")[0];
    assert_eq!(Some(best.place), manual.place_of("guide.md#where-your-work-is-kept"));
    assert_eq!(best.heading.as_deref(), Some("Where your work is kept"));
    for (typed, block) in [("anadir planeador", 3), ("ctrl+k planeador", 3), ("滑翔", 4)] {
        let places = Vec::from_iter(search(typed).iter().map(|hit| hit.place));
        assert_eq!(places, [Place { page: 0, block }], "{typed}");
    }
    for typed in ["", "  ", "glider xyzzy"] {
        assert!(search(typed).is_empty(), "{typed}");
    }
}

#[test]
fn a_snippet_is_one_short_line_that_shows_the_match() {
    let (manual, query) = (manual(), Query::new("glider"));
    let hits = manual.search(&query);
    assert!(hits.len() > 10);
    let text = "A glider is the smallest ship. Gosper found a glider gun.";
    assert_eq!(Query::new("gun glider").best_mark(text), Some(46..52));
    for Hit { heading, snippet, .. } in hits {
        let shown = format!("{} {snippet}", heading.unwrap_or_default());
        assert!(!query.marks(&shown).is_empty(), "{shown}");
        assert!(snippet.chars().count() < 140 && !snippet.contains('\n'), "{snippet}");
    }
}
