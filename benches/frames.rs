//! Times the frames of a running soup in the real window, from outside.
//!
//! It needs Linux, `xdotool`, and a display of 1920×1200 to itself:
//! `xvfb-run -s "-screen 0 1920x1200x24" cargo bench --bench frames`.
//! `BASELINE=path/to/lifeforms` measures another build too, and `RUNS=5` gives medians of five runs.
//! Words after `--` choose rows by name.

pub mod common;

use common::{
    CLI, Outcome, Window, baseline, in_turns, median, run, wait_for, write_soup, xdotool,
};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

const SCREEN: [u32; 2] = [1920, 1200];
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// How long a program gets to finish starting before its run begins.
const SETTLING: Duration = Duration::from_millis(1500);
/// Slint counts the frames of each second, so this holds at least two whole counts.
const RUN_TIME: Duration = Duration::from_millis(3200);

#[derive(Clone, Copy)]
struct Workload {
    name: &'static str,
    /// The width and height of the torus, which the window fits to its board.
    world: [u32; 2],
    /// The width and height of the soup in the middle of it, if that does not fill the world.
    soup: Option<[u32; 2]>,
    /// Whether the world is full of Lenia, in place of a soup of Life.
    is_lenia: bool,
    explain: bool,
    ages: bool,
    scale: u32,
}

const CLASSIC: Workload = Workload {
    name: "100×100",
    world: [100, 100],
    soup: None,
    is_lenia: false,
    explain: false,
    ages: false,
    scale: 1,
};
/// Fills the board with cells of about 5 pixels, which is near the least that Explain marks.
const WIDE: Workload = Workload { name: "280×180", world: [280, 180], ..CLASSIC };
const WORKLOADS: [Workload; 10] = [
    CLASSIC,
    Workload { name: "100×100, Explain and ages", explain: true, ages: true, ..CLASSIC },
    Workload { name: "100×100, scale 2", scale: 2, ..CLASSIC },
    WIDE,
    Workload { name: "280×180, Explain", explain: true, ..WIDE },
    Workload { name: "280×180, ages", ages: true, ..WIDE },
    Workload { name: "280×180, Explain and ages", explain: true, ages: true, ..WIDE },
    Workload { name: "280×180, a small soup", soup: Some([24, 24]), ..WIDE },
    Workload { name: "2000×1300, zoomed out", world: [2000, 1300], ..CLASSIC },
    Workload { name: "512×512, Lenia", world: [512, 512], is_lenia: true, ..CLASSIC },
];

impl Workload {
    fn write_settings(&self, folder: &Path) -> Outcome<()> {
        let Self { explain, ages, .. } = self;
        let size = SCREEN.map(|side| side / self.scale);
        let settings = format!(
            "version = 1\nkeep-running = true\ngenerations-per-second = 60\ntheme = \"light\"\n\
             explain = {explain}\ncolour-by-age = {ages}\nwindow-size = {size:?}\n"
        );
        Ok(fs::write(folder.join("settings.toml"), settings)?)
    }

    /// Writes the soup as a stored board of the first version, which every build opens fitted.
    fn write_board(&self, folder: &Path) -> Outcome<()> {
        let grid = format!("T{},{}", self.world[0], self.world[1]);
        let soup = folder.join("soup.mc");
        if self.is_lenia {
            write_lenia(self.world, &grid, &soup)?;
        } else {
            write_soup(self.soup.unwrap_or(self.world), &format!("B3/S23:{grid}"), &soup)?;
        }
        let board = format!("version = 1\nboard = '''\n{}'''\n", fs::read_to_string(soup)?);
        Ok(fs::write(folder.join("board.toml"), board)?)
    }
}

/// Writes a world that is covered in a restless maze. A soup of full cells grows into that.
fn write_lenia([width, height]: [u32; 2], grid: &str, file: &Path) -> Outcome<()> {
    let size = format!("{width}x{height}");
    let soup = ["random", "--seed", "1", "--density", "0.2", "--size", &size, "-o"];
    run(Command::new(CLI).args(soup).arg(file))?;
    let rule = format!("Lenia,R13,T10,M0.15,S0.02:{grid}");
    let growing = ["--rule", &rule, "-g", "300", "-o"];
    run(Command::new(CLI).arg("run").arg(file).args(growing).arg(file)).map(drop)
}

fn open_full_screen(program: &str, home: &Path, scale: u32, log: File) -> Outcome<Window> {
    let mut command = Command::new(program);
    command
        .env("XDG_CONFIG_HOME", home)
        .env("SLINT_SCALE_FACTOR", scale.to_string())
        .env("SLINT_DEBUG_PERFORMANCE", "refresh_lazy,console")
        .env_remove("WAYLAND_DISPLAY")
        .stderr(log);
    let (window, id) = Window::open(&mut command, BETWEEN_LOOKS)?;
    let [width, height] = SCREEN;
    xdotool(&format!("windowmove {id} 0 0 windowsize {id} {width} {height}"))?;
    // In the corner, the pointer raises no tooltip.
    xdotool(&format!("mousemove {width} 0 windowfocus --sync {id}"))?;
    sleep(SETTLING);
    Ok(window)
}

/// The processor time of the first thread, which is the window's.
fn thread_time(window: &Window) -> Outcome<Duration> {
    let figures = fs::read_to_string(format!("/proc/{}/schedstat", window.0.id()))?;
    Ok(Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?))
}

/// The generation of the board that the program saved as it quit.
fn saved_generation(folder: &Path) -> Outcome<f64> {
    let stored: toml::Table = fs::read_to_string(folder.join("board.toml"))?.parse()?;
    let board = stored.get("board").and_then(toml::Value::as_str).ok_or("no board was saved")?;
    let generation = board.lines().find_map(|line| line.strip_prefix("#G "));
    Ok(generation.ok_or("the board did not run")?.parse()?)
}

/// The mean of Slint's counts in a piece of its log, but for the first, which began earlier.
fn paints_a_second(log: &str) -> Outcome<f64> {
    let counts: Vec<f64> = (log.lines())
        .filter_map(|line| line.strip_prefix("average frames per second: "))
        .filter_map(|rest| rest.split(' ').next()?.parse().ok())
        .skip(1)
        .collect();
    if counts.is_empty() {
        return Err("Slint counted no frames".into());
    }
    Ok(counts.iter().sum::<f64>() / counts.len() as f64)
}

/// The generations shown in a second, and the milliseconds that a frame takes.
fn measure(program: &str, workload: &Workload) -> Outcome<[f64; 2]> {
    let home = tempfile::tempdir()?;
    let folder = home.path().join("lifeforms");
    let log = home.path().join("log");
    fs::create_dir(&folder)?;
    workload.write_settings(&folder)?;
    workload.write_board(&folder)?;
    let mut window = open_full_screen(program, home.path(), workload.scale, File::create(&log)?)?;

    let logged_before = fs::read_to_string(&log)?.len();
    let time_before = thread_time(&window)?;
    xdotool("key Return")?;
    let started = Instant::now();
    sleep(RUN_TIME);
    let paints = paints_a_second(&fs::read_to_string(&log)?[logged_before..])?;
    xdotool("key Escape")?;
    let seconds = started.elapsed().as_secs_f64();
    let busy = thread_time(&window)? - time_before;
    xdotool("key ctrl+q")?;
    wait_for("the program to quit", BETWEEN_LOOKS, || window.0.try_wait().ok()?)?;

    // A generation that was replaced before the window was painted does not count.
    let shown_a_second = paints.min(saved_generation(&folder)? / seconds);
    Ok([shown_a_second, busy.as_secs_f64() * 1e3 / (shown_a_second * seconds)])
}

fn main() -> Outcome<()> {
    let (words, run_count) = (common::words(), common::runs(1)?);
    let mut programs = Vec::from_iter(baseline().map(|path| ("Baseline", path)));
    programs.push(("Lifeforms", env!("CARGO_BIN_EXE_lifeforms").into()));

    let headings: String = (programs.iter())
        .map(|(name, _)| format!(" {name}: shown a second | A frame takes |"))
        .collect();
    println!("| World |{headings}\n|---|{}", "--:|--:|".repeat(programs.len()));
    for workload in WORKLOADS.iter().filter(|it| words.iter().all(|word| it.name.contains(word))) {
        let runs = in_turns(&programs, run_count, |(_, program)| measure(program, workload))?;
        print!("| {} |", workload.name);
        for runs in &runs {
            let [shown, milliseconds] = [0, 1].map(|index| median(runs, |run| run[index])[index]);
            print!(" {shown:.0} | {milliseconds:.1} ms |");
        }
        println!();
    }
    Ok(())
}
