use super::*;
use lifeforms_analysis as analysis;
use lifeforms_core::Cancel;
use std::fs;
use std::time::{Duration, Instant};

struct Bench {
    hunt: Hunt,
    jobs: Jobs,
    notices: Notices,
}

impl Bench {
    fn new(config: &Path, rule: &str) -> Self {
        let jobs = Jobs::new(|| {});
        let notices = Notices::default();
        let mut bench =
            Self { hunt: Hunt::new(config, &Settings::default(), &jobs, &notices), jobs, notices };
        bench.hunt.choose(&rule.parse().unwrap(), SoupSymmetry::default());
        bench.finish();
        bench
    }

    fn wait_until(&mut self, is_done: impl Fn(&Hunt) -> bool) {
        let started = Instant::now();
        while !is_done(&self.hunt) {
            assert!(started.elapsed() < Duration::from_secs(120), "{}", self.hunt.status());
            self.jobs.wait(Duration::from_millis(50));
            self.hunt.poll();
        }
        assert_eq!(self.jobs.take_panic(), None);
    }

    fn finish(&mut self) {
        self.wait_until(|hunt| hunt.pending.is_empty());
    }

    /// Hunts until the gallery has changed.
    fn hunt_briefly(&mut self) {
        self.hunt.start();
        let revision = self.hunt.revision();
        self.wait_until(|hunt| hunt.revision() > revision);
        self.hunt.stop();
        assert!(!self.hunt.is_hunting() && self.hunt.unsaved().is_some());
        self.finish();
        assert_eq!(self.hunt.unsaved(), None);
    }

    fn soups(&self) -> u64 {
        let status = self.hunt.status().to_string();
        status.strip_suffix(" soups tried").and_then(lifeforms_core::parse_number).expect(&status)
    }
}

fn only_file(config: &Path) -> PathBuf {
    let entries = config.join("finds").read_dir().unwrap().flatten();
    let files: Vec<PathBuf> = entries.map(|it| it.path()).filter(|it| it.is_file()).collect();
    assert_eq!(files.len(), 1);
    files[0].clone()
}

#[test]
fn finds_are_kept_added_to_and_forgotten() {
    let config = tempfile::tempdir().unwrap();
    let mut first = Bench::new(config.path(), "Life");
    first.hunt_briefly();
    let finds = first.hunt.finds();
    assert!(finds.is_sorted_by_key(|find| find.section));
    assert!(finds.iter().any(|find| find.section == Section::LongestLived));
    let objects_of = |world| {
        analysis::census(world, analysis::Budget::CENSUS, &Cancel::never()).unwrap().objects
    };
    let shown = &objects_of(&finds[0].picture)[0].apgcode;
    assert!(objects_of(&finds[0].soup.world).iter().any(|tally| tally.apgcode == *shown));

    let mut second = Bench::new(config.path(), "Life");
    assert_eq!(second.hunt.finds(), finds);
    assert_eq!(second.soups(), first.soups());
    second.hunt_briefly();
    assert!(second.soups() > first.soups());

    second.hunt.choose(&Rule::life(), "D8_1".parse().unwrap());
    second.finish();
    assert_eq!(second.hunt.finds(), []);
    first.hunt.forget();
    first.finish();
    assert_eq!(first.hunt.finds(), []);
    assert_eq!(Bench::new(config.path(), "Life").hunt.finds(), []);
    assert!(first.notices.current().is_none());
}

#[test]
fn a_hunt_that_is_left_for_another_game_is_saved_and_not_shown() {
    let config = tempfile::tempdir().unwrap();
    let mut bench = Bench::new(config.path(), "Life");
    bench.hunt.start();
    bench.wait_until(|hunt| !hunt.finds().is_empty());
    bench.hunt.choose(&"W30".parse().unwrap(), SoupSymmetry::default());
    bench.hunt.start();
    assert!(!bench.hunt.can_hunt() && !bench.hunt.is_hunting());
    bench.finish();
    assert_eq!(bench.hunt.finds(), []);
    assert!(bench.hunt.status().to_string().contains("cannot be hunted"));
    assert!(Bench::new(config.path(), "Life").soups() > 0);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let config = tempfile::tempdir().unwrap();
    Bench::new(config.path(), "Life").hunt_briefly();
    let path = only_file(config.path());
    let notice = |bench: &Bench| format!("{:?}", bench.notices.current());

    fs::write(&path, "version = 1\nsoups = [").unwrap();
    let bench = Bench::new(config.path(), "Life");
    assert!(notice(&bench).contains("Damaged") && !path.exists());

    fs::write(&path, "version = 99\n").unwrap();
    let mut bench = Bench::new(config.path(), "Life");
    bench.hunt_briefly();
    assert!(notice(&bench).contains("Newer") && bench.soups() > 0);
    bench.hunt.forget();
    bench.finish();
    assert_eq!(fs::read_to_string(&path).unwrap(), "version = 99\n");
}

#[test]
fn a_hunt_in_a_game_that_explodes_ends_by_itself() {
    let config = tempfile::tempdir().unwrap();
    let mut bench = Bench::new(config.path(), "Seeds");
    bench.hunt.start();
    bench.finish();
    assert!(bench.hunt.status().to_string().starts_with("Soups explode in this game"));
    assert_eq!(bench.hunt.finds()[0].title.to_string(), "Explodes");
}

#[test]
fn a_survey_gives_objects_to_stamp_and_stores_nothing() {
    let config = tempfile::tempdir().unwrap();
    let mut bench = Bench::new(config.path(), "Life");
    bench.hunt.survey();
    bench.finish();
    let finds = bench.hunt.finds();
    let blinker = finds.iter().find(|find| find.section == Section::Oscillators).unwrap();
    assert_eq!(blinker.title.to_string(), "Blinker");
    assert_eq!(blinker.detail.to_string(), "Oscillator, period 2");
    assert_eq!(blinker.picture.pattern().population(), 3);
    assert!(bench.hunt.is_survey() && !config.path().join("finds").exists());
}
