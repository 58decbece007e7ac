use super::*;
use crate::format::Document;
use crate::geometry::Point;
use crate::testing::{GLIDER, drawn, world};
use std::fs;
use std::path::Path;

fn glider(name: &str) -> Document {
    let world = world("", "High Life", "T100,100")
        .with_pattern(&drawn(GLIDER).translated(Point::new(-41, 17)));
    Document { name: name.into(), ..Document::new(world) }
}

fn listed(favourites: &Favourites) -> Vec<std::sync::Arc<Entry>> {
    let mut listed = Vec::new();
    let keep = |entries| {
        listed = entries;
        true
    };
    Scanner::new(favourites.folder.clone(), true).scan(keep).unwrap();
    listed
}

#[test]
fn any_name_is_kept_as_text_and_replaces_nothing() {
    let config = tempfile::tempdir().unwrap();
    let favourites = Favourites::in_config(config.path());
    let long = "é".repeat(500);
    let names =
        ["../x", "CON", "a/b", "🛸", "two\nlines", "Gun", "gun", "Gun", ".", "x = 1, y = 1", &long];
    for name in names {
        let path = favourites.add(&glider(name)).unwrap();
        assert_eq!(path.parent(), Some(&*favourites.folder));
        assert_eq!(Favourite::open(&path).unwrap().reading.document, glider(name));
    }
    let mut files: Vec<_> = listed(&favourites)
        .iter()
        .map(|entry| entry.path.to_string_lossy().to_lowercase())
        .collect();
    files.dedup();
    assert_eq!(files.len(), names.len());
    assert!(!files.iter().any(|file| file.ends_with("con.rle")));
}

#[test]
fn programs_saving_at_once_all_keep_their_favourites() {
    let config = tempfile::tempdir().unwrap();
    let favourites = Favourites::in_config(config.path());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| drop(favourites.add(&glider("Same")).unwrap())));
        }
    });
    let entries = listed(&favourites);
    assert_eq!(entries.iter().filter(|entry| matches!(entry.preview, Some(Ok(_)))).count(), 40);
}

#[test]
fn a_favourite_can_be_renamed_deleted_and_restored() {
    let config = tempfile::tempdir().unwrap();
    let favourites = Favourites::in_config(config.path());
    let path = favourites.add(&glider("Old")).unwrap();
    let path = favourites.describe(&path, "New", "Some notes\n").unwrap();
    let in_bin = favourites.delete(&path).unwrap();
    assert_eq!(listed(&favourites).len(), 0);
    let restored = Favourite::open(&favourites.restore(&in_bin).unwrap()).unwrap();
    assert_eq!(
        restored.reading.document,
        Document { comments: "Some notes\n".into(), ..glider("New") }
    );
}

#[test]
fn damaged_and_newer_favourites_are_listed_and_left_alone() {
    let config = tempfile::tempdir().unwrap();
    let favourites = Favourites::in_config(config.path());
    fs::create_dir(&favourites.folder).unwrap();
    for (name, text) in [
        ("bad.rle", "x = 1, y = 1, rule = B9/S\no!"),
        ("new.rle", "#C Lifeforms favourite, format 2\no!"),
    ] {
        let path = favourites.folder.join(name);
        fs::write(&path, text).unwrap();
        assert!(favourites.describe(&path, "Other", "").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    let entries = listed(&favourites);
    assert!(matches!(&entries[0].preview, Some(Err(cause)) if cause.to_string().contains("B9/S")));
    assert!(matches!(&entries[1].preview, Some(Ok(preview)) if preview.population == 1));
}

#[test]
fn a_damaged_state_file_is_set_aside() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile(config.path().join("board.toml"));
    for text in [
        &b"\xff\x00"[..],
        b"",
        b"version = 1\nboard = 'not a pattern'",
        b"version = 1\nboard = \"[M2",
    ] {
        fs::write(&file.0, text).unwrap();
        let Err(Problem::Damaged { set_aside }) = file.load::<LastBoard>() else {
            panic!("{text:?}")
        };
        assert_eq!(fs::read(set_aside).unwrap(), text);
        assert_eq!(file.load::<LastBoard>(), Ok(None));
    }
}

#[test]
fn a_newer_state_file_is_left_untouched() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile(config.path().join("settings.toml"));
    for text in ["version = 2\ngenerations = 7", "version = 2\n{ not TOML at all"] {
        fs::write(&file.0, text).unwrap();
        assert_eq!(file.load::<Settings>(), Err(Problem::Newer(file.0.clone())));
        file.save(&Settings::default()).unwrap();
        assert_eq!(fs::read_to_string(&file.0).unwrap(), text);
    }
}

/// The files under `tests/stored/1` must open like this in every later release.
#[test]
fn files_in_format_1_open_whole() {
    let config = tempfile::tempdir().unwrap();
    let copy = |name: &str| {
        let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1").join(name);
        fs::copy(original, config.path().join(name)).unwrap();
        VersionedFile(config.path().join(name))
    };
    let expected = Document { comments: "Heads south-east.".into(), ..glider("My glider") };
    assert_eq!(Favourite::open(&copy("favourite.rle").0).unwrap().reading.document, expected);

    let last: LastBoard = copy("board.toml").load().unwrap().unwrap();
    assert_eq!(last.earlier[0].0.world, expected.world);
    assert_eq!(last.board.0.world, crate::testing::oracle::advance(&expected.world, 5));
    assert_eq!(last.board.0.name, expected.name);
    assert_eq!(
        last.camera,
        Some(crate::render::Camera::over(crate::geometry::Rect::new(-41, 17, 3, 4), 16.0))
    );

    let settings = Settings {
        generations: 78,
        keep_running: true,
        generations_per_second: 60,
        density_percent: 45,
        mirror: Mirror::FourWay,
        theme: Theme::Dark,
        palette: crate::render::PaletteName::ColourBlind,
        grid_lines: false,
        colour_by_age: true,
        explain: true,
        follow: true,
        engine_memory_mb: 1000,
        history_memory_mb: 100,
        window_size: Some([1000, 700]),
        recent_files: vec!["patterns/gun.rle".into()],
        folders: vec!["patterns".into()],
    };
    assert_eq!(copy("settings.toml").load(), Ok(Some(settings)));
}
