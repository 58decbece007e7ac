use super::*;
use crate::history::{Edit, Origin, Summary};
use lifeforms_core::testing::{GLIDER, drawn, oracle, world};
use lifeforms_core::{Cancel, Point, Rect, Simulation, Topology};
use lifeforms_format::Document;
use lifeforms_render::{Camera, PaletteName};

fn glider(name: &str) -> Document {
    let world = world("", "High Life", "T100,100")
        .with_pattern(&drawn(GLIDER).translated(Point::new(-41, 17)));
    Document { name: name.into(), ..Document::new(world) }
}

fn no_favourites() -> (tempfile::TempDir, Favourites) {
    let config = tempfile::tempdir().unwrap();
    let favourites = Favourites::in_config(config.path());
    (config, favourites)
}

fn opened(path: &Path) -> Favourite {
    Favourite::open(path, &Default::default()).unwrap()
}

fn listed(favourites: &Favourites) -> Vec<std::sync::Arc<Entry>> {
    let mut scanner =
        Scanner::new(favourites.folder.clone(), FolderKind::Favourites, &Default::default());
    scanner.scan(&Cancel::never(), |_| {}).unwrap()
}

#[test]
fn any_name_is_kept_as_text_and_replaces_nothing() {
    let (_config, favourites) = no_favourites();
    let long = "é".repeat(500);
    let names =
        ["../x", "CON", "a/b", "🛸", "two\nlines", "Gun", "gun", "Gun", ".", "x = 1, y = 1", &long];
    for name in names {
        let path = favourites.add(&glider(name), None).unwrap();
        assert_eq!(path.parent(), Some(&*favourites.folder));
        assert_eq!(opened(&path).reading.document, glider(name));
    }
    let lower_case = |entry: std::sync::Arc<Entry>| entry.path.to_string_lossy().to_lowercase();
    let mut files = Vec::from_iter(listed(&favourites).into_iter().map(lower_case));
    files.dedup();
    assert_eq!(files.len(), names.len());
    assert!(!files.iter().any(|file| file.ends_with("con.rle")));
}

#[test]
fn programs_saving_at_once_all_keep_their_favourites() {
    let (_config, favourites) = no_favourites();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..10 {
                    favourites.add(&glider("Same"), None).unwrap();
                }
            });
        }
    });
    let entries = listed(&favourites);
    assert_eq!(entries.iter().filter(|entry| entry.preview.is_ok()).count(), 40);
}

#[test]
fn a_favourite_can_be_renamed_deleted_and_restored() {
    let (_config, favourites) = no_favourites();
    let path = favourites.add(&glider("Old"), None).unwrap();
    let path = favourites.describe(&path, "New", Some("Some notes\n")).unwrap();
    let in_bin = favourites.delete(&path).unwrap();
    assert_eq!(listed(&favourites).len(), 0);
    let restored = opened(&favourites.restore(&in_bin).unwrap());
    let expected = Document { comments: "Some notes\n".into(), ..glider("New") };
    assert_eq!(restored.reading.document, expected);
}

#[test]
fn damaged_and_newer_favourites_are_listed_and_left_alone() {
    let (_config, favourites) = no_favourites();
    fs::create_dir(&favourites.folder).unwrap();
    for (name, text) in [
        ("bad.rle", "x = 1, y = 1, rule = B9/S\no!"),
        ("new.rle", "#C Lifeforms favourite, format 3\no!"),
    ] {
        let path = favourites.folder.join(name);
        fs::write(&path, text).unwrap();
        assert!(favourites.describe(&path, "Other", None).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    let entries = listed(&favourites);
    let Err(Unopened::Damaged(cause)) = &entries[0].preview else { panic!() };
    assert!(cause.to_string().contains("B9/S"));
    assert!(matches!(&entries[1].preview, Ok(preview) if preview.population == 1));
}

#[test]
fn a_damaged_state_file_is_set_aside() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile::<LastBoard>::in_config(config.path());
    for text in [
        &b"\xff\x00"[..],
        b"",
        b"version = 1\nboard = 'not a pattern'",
        b"version = 1\nboard = \"[M2",
    ] {
        fs::write(&file.path, text).unwrap();
        let Err(Problem::Damaged { set_aside, .. }) = file.load() else { panic!("{text:?}") };
        assert_eq!(fs::read(set_aside).unwrap(), text);
        assert_eq!(file.load(), Ok(None));
    }
}

#[test]
fn a_state_file_opens_however_an_editor_saved_it() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile::<Progress>::in_config(config.path());
    let clean = include_str!("../../../../tests/stored/1/progress.toml");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let [expected, others @ ..] = [clean.as_bytes(), windows.as_bytes(), &utf16].map(|bytes| {
        fs::write(&file.path, bytes).unwrap();
        file.load().unwrap().unwrap()
    });
    assert_eq!(others, [expected.clone(), expected]);
}

#[test]
fn the_message_for_a_mistyped_setting_names_the_cause() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile::<Settings>::in_config(config.path());
    for (text, expected) in [
        ("version = 1\nengine-memory-mb = 4 GB", "line 2: "),
        ("version = 1\nengine-memory-mb = '4096'", "in `engine-memory-mb`"),
        ("version = 1\npalette = 'Ember'", "`Ember`"),
        ("version = 0", "does not give its version"),
        ("", "does not give its version"),
    ] {
        fs::write(&file.path, text).unwrap();
        let Err(Problem::Damaged { cause, .. }) = file.load() else { panic!("{text:?}") };
        assert!(cause.to_string().contains(expected), "{text:?} gave {cause}");
    }
}

#[test]
fn a_newer_state_file_is_left_untouched() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile::<Settings>::in_config(config.path());
    for text in ["version = 99\ngenerations = 7", "version = 99\n{ not TOML at all"] {
        fs::write(&file.path, text).unwrap();
        assert_eq!(file.load(), Err(Problem::Newer(file.path.clone())));
        assert_eq!(file.save(&Settings::default()), Err(Problem::Newer(file.path.clone())));
        assert_eq!(fs::read_to_string(&file.path).unwrap(), text);
    }
}

#[test]
fn renaming_a_dropped_in_file_changes_only_its_name() {
    let (_config, favourites) = no_favourites();
    let body = "x = 3, y = 1, rule = LifeHistory\nACD!\nx = 1, y = 1\no$o!\n";
    let path = favourites.folder.join("class/marked.rle");
    fs::create_dir_all(path.with_file_name("")).unwrap();
    fs::write(&path, format!("#N Old\n{body}")).unwrap();
    let renamed = favourites.describe(&path, "New", None).unwrap();
    assert_eq!(renamed, path.with_file_name("New.rle"));
    assert_eq!(fs::read_to_string(renamed).unwrap(), format!("#N New\n{body}"));
}

#[test]
fn a_vast_favourite_is_stored_as_macrocell() {
    let (_config, favourites) = no_favourites();
    let gun =
        lifeforms_analysis::classics().iter().find(|c| c.name == "Gosper glider gun").unwrap();
    let mut simulation = Simulation::new(gun.document().world.with_topology(Topology::INFINITE));
    simulation.advance(100_000_000).unwrap();
    let vast = Document { name: "Gun".into(), ..Document::new(simulation.world()) };
    let path = favourites.add(&vast, None).unwrap();
    assert!(path.ends_with("Gun.mc") && path.metadata().unwrap().len() < 100_000);
    assert_eq!(opened(&path).reading.document, vast);
}

#[test]
fn each_older_version_is_migrated_through_all_the_later_ones() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Counter {
        count: i64,
    }
    impl versioned::Versioned for Counter {
        const FILE_NAME: &str = "counter.toml";
        const MIGRATIONS: &[versioned::Migration] = &[
            |table| table["count"] = (table["count"].as_integer().unwrap() + 1).into(),
            |table| table["count"] = (table["count"].as_integer().unwrap() * 10).into(),
        ];
    }
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile::<Counter>::in_config(config.path());
    for (version, count) in [(1, 50), (2, 40), (3, 4)] {
        fs::write(&file.path, format!("version = {version}\ncount = 4")).unwrap();
        assert_eq!(file.load(), Ok(Some(Counter { count })));
    }
}

/// A copy of one folder of `tests/stored`, whose files must open alike in every later release.
fn stored(version: &str) -> tempfile::TempDir {
    let config = tempfile::tempdir().unwrap();
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored").join(version);
    for file in original.read_dir().unwrap().flatten() {
        fs::copy(file.path(), config.path().join(file.file_name())).unwrap();
    }
    config
}

#[test]
fn files_in_format_2_open_whole() {
    let config = stored("2");
    let last: LastBoard = VersionedFile::in_config(config.path()).load().unwrap().unwrap();
    let start = glider("").world;
    let present = oracle::advance(&start, 5);
    let expected = Summary {
        id: 1970,
        document: Document { world: present.clone(), ..glider("My glider") },
        home: "P40,30".parse().unwrap(),
        edits: vec![Edit::new(start, Origin::Given), Edit::new(present, Origin::Drawn)],
        has_gap: false,
    };
    assert_eq!(Summary::from(last), expected);
    let camera = Camera::over(Rect::new(-41, 17, 3, 4), 16.0);
    let view = LastView { board_id: 1970, camera: Some(camera), ..LastView::default() };
    assert_eq!(VersionedFile::in_config(config.path()).load(), Ok(Some(view)));
}

/// Opens a sample of a file's present version, and checks that nothing in it was passed over.
fn opened_whole<T: versioned::Versioned>(sample: &str) -> T {
    let config = stored(&T::VERSION.to_string());
    let mut file = VersionedFile::<T>::in_config(config.path());
    file.path.set_file_name(sample);
    let contents = file.load().unwrap().unwrap();
    let written = versioned::parsed(&file.text_of(&contents).unwrap()).unwrap();
    for (key, value) in versioned::parsed(&fs::read_to_string(&file.path).unwrap()).unwrap() {
        assert_eq!(written.get(&key), Some(&value), "{key}");
    }
    contents
}

#[test]
fn a_view_in_format_2_opens_whole() {
    let view: LastView = opened_whole("view-with-pace.toml");
    assert_eq!(view.brought.unwrap().pace.speed, Some(1920));
}

#[test]
fn settings_in_format_2_open_whole() {
    let settings: Settings = opened_whole("settings.toml");
    assert_eq!(settings.hunt_symmetry.code(), "C2_4");
    assert_eq!(settings.used_at[Path::new("patterns/gun.rle")], 1_700_000_000);
}

#[test]
fn settings_with_a_language_open_whole() {
    let settings: Settings = opened_whole("settings-with-language.toml");
    assert_eq!(settings.language.as_deref(), Some("zh_CN"));
}

#[test]
fn a_favourite_in_format_2_keeps_its_view_when_it_is_renamed() {
    let config = stored("2");
    let path = config.path().join("favourite.rle");
    let favourite = opened(&path);
    let expected = Document { comments: "Heads south-east.".into(), ..glider("My glider") };
    assert_eq!(favourite.reading.document, expected);
    assert_eq!(favourite.framing.unwrap().to_string(), "15.62 x 15.62 around -40,18");
    let path = Favourites::in_config(config.path()).describe(&path, "New", Some("")).unwrap();
    let renamed = opened(&path);
    assert_eq!((renamed.reading.document, renamed.framing), (glider("New"), favourite.framing));
}

#[test]
fn files_in_format_1_open_whole() {
    let config = stored("1");
    let expected = Document { comments: "Heads south-east.".into(), ..glider("My glider") };
    let favourite = opened(&config.path().join("favourite.rle"));
    assert_eq!(favourite.reading.document, expected);

    let last: LastBoard = VersionedFile::in_config(config.path()).load().unwrap().unwrap();
    let summary = Summary::from(last.clone());
    assert_eq!(summary.edits, [Edit::new(expected.world.clone(), Origin::Drawn)]);
    assert_eq!(summary.document.world, oracle::advance(&expected.world, 5));
    assert_eq!(summary.document.name, expected.name);
    assert_eq!(last.camera, Some(Camera::over(Rect::new(-41, 17, 3, 4), 16.0)));

    let settings = Settings {
        step: 1,
        generations: 78,
        keep_running: true,
        generations_per_second: 60,
        density_percent: 45,
        mirror: Mirror::FourWay,
        theme: Theme::Dark,
        palette: PaletteName::ColourBlind,
        grid_lines: false,
        colour_by_age: true,
        explain: true,
        follow: true,
        hide_forecast: false,
        hunt_symmetry: Default::default(),
        engine_memory_mb: 1000,
        history_memory_mb: 100,
        window_size: Some([1000, 700]),
        recent_files: vec!["patterns/gun.rle".into()],
        folders: vec!["patterns".into()],
        ..Settings::default()
    };
    assert_eq!(VersionedFile::in_config(config.path()).load(), Ok(Some(settings)));
}

#[test]
fn a_half_turn_chosen_in_settings_1_stays_with_its_finds() {
    let config = tempfile::tempdir().unwrap();
    let file = VersionedFile::<Settings>::in_config(config.path());
    for (version, stored, expected) in
        [(1, "C2_4", "C2_4_rect"), (1, "C4_4", "C4_4"), (2, "C2_4", "C2_4")]
    {
        fs::write(&file.path, format!("version = {version}\nhunt-symmetry = '{stored}'")).unwrap();
        assert_eq!(file.load().unwrap().unwrap().hunt_symmetry.code(), expected);
    }
}

#[test]
fn a_list_of_tabs_in_format_1_opens_whole() {
    let config = stored("1");
    assert_eq!(LastTabs::load(config.path()), LastTabs { order: vec![3, 0], shown: 3 });
}
