//! The engines and the oracle, against answers that Golly gave. See `tests/golden/README.md`.

use crate::{Document, Format};
use lifeforms_core::testing::{cells_of, oracle, world};
use lifeforms_core::{Choice, Options, Point, Rect, Simulation, World};
use std::path::{Path, PathBuf};
use std::process::Command;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/golden")
}

/// One line of `answers.tsv`.
struct Case {
    /// Its first three columns.
    question: String,
    start: World,
    generations: u64,
    answer: String,
}

fn read_world(path: &Path) -> World {
    crate::read(&std::fs::read(path).unwrap()).unwrap().document.world
}

fn cases() -> Vec<Case> {
    let table = std::fs::read_to_string(folder().join("answers.tsv")).unwrap();
    let case = |line: &str| {
        let columns: Vec<&str> = line.split('\t').collect();
        let (rule, grid) = columns[1].split_once(':').unwrap_or((columns[1], ""));
        let cells = read_world(&folder().join(columns[0])).pattern().centred();
        Case {
            question: columns[..3].join("\t"),
            start: world("", rule, grid).with_pattern(&cells),
            generations: columns[2].parse().unwrap(),
            answer: columns[3..].join("\t"),
        }
    };
    table.lines().skip(1).map(case).collect()
}

/// The population, and an FNV-1a hash of the cells as they lie from the corner of their bounds.
fn answer_for(world: &World) -> String {
    let corner = world.pattern().bounds().map_or(Point::default(), Rect::corner);
    let mut hash = 0xcbf2_9ce4_8422_2325u64;
    for (point, state) in cells_of(&world.pattern().translated(-corner)) {
        for byte in format!("{},{},{state};", point.x, point.y).bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    format!("{}\t{hash:016x}", world.pattern().population())
}

fn run(start: &World, choice: Choice, generations: u64) -> World {
    let mut simulation =
        Simulation::with_options(start.clone(), Options { choice, ..Options::default() });
    simulation.advance(generations).unwrap();
    simulation.world()
}

#[test]
fn the_engines_and_the_oracle_give_gollys_answers() {
    for Case { question, start, generations, answer } in cases() {
        for (name, end) in [
            ("direct", run(&start, Choice::Direct, generations)),
            ("HashLife", run(&start, Choice::HashLife, generations)),
            ("oracle", oracle::advance(&start, generations)),
        ] {
            assert_eq!(answer_for(&end), answer, "{name}: {question}");
        }
    }
}

#[test]
fn every_hensel_letter_and_every_surface_has_an_answer() {
    let cases = cases();
    let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
    for (count, letters) in (1..).zip(letters) {
        for letter in letters.chars() {
            for spelling in [format!("B{count}{letter}/S"), format!("B/S{count}{letter}")] {
                let rule = &spelling.parse().unwrap();
                assert!(cases.iter().any(|case| case.start.rule() == rule), "{spelling}");
            }
        }
    }
    use lifeforms_core::Surface::*;
    for surface in [Flat, Torus, KleinBottle, CrossSurface, Sphere, Plane] {
        assert!(cases.iter().any(|case| case.start.topology().surface() == surface), "{surface:?}");
    }
}

#[test]
#[ignore = "needs bgolly, and rewrites tests/golden/answers.tsv"]
fn ask_golly_for_the_answers() {
    let scratch = tempfile::tempdir().unwrap();
    let [input, output] = ["in.rle", "out.rle"].map(|name| scratch.path().join(name));
    let mut table = "pattern\trule\tgenerations\tpopulation\thash\n".to_owned();
    for Case { question, start, generations, .. } in cases() {
        let algorithm = if start.rule().states() > 2 { "Generations" } else { "QuickLife" };
        std::fs::write(&input, super::written(&Document::new(start), Format::Rle)).unwrap();
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-a", algorithm, "-m", &generations.to_string(), "-o"]);
        let ran = bgolly.args([&output, &input]).output().unwrap();
        assert!(ran.status.success(), "{question}: {ran:?}");
        // Only the cells are read, so that no grid can cut any off.
        let written = std::fs::read_to_string(&output).unwrap();
        let body = written.lines().filter(|line| !line.starts_with(['#', 'x']));
        let rle = format!("x = 0, y = 0, rule = /2/256\n{}", body.collect::<String>());
        let end = crate::read(rle.as_bytes()).unwrap().document.world;
        table += &format!("{question}\t{}\n", answer_for(&end));
    }
    std::fs::write(folder().join("answers.tsv"), table).unwrap();
}
