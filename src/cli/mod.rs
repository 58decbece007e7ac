//! The `lifeforms-cli` program.

mod arguments;
mod census;
mod files;
mod identify;
mod progress;
mod random;
mod render;
mod run;

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs, converts, identifies and draws patterns for Conway's Life and other cellular automata.
///
/// A FILE may be `-` for standard input, or an apgcode such as xq4_153.
/// OUT's extension picks its format (.rle, .cells, .lif or .mc, perhaps with .gz),
/// and `-` writes RLE to standard output.
#[derive(Parser)]
#[command(name = "lifeforms-cli", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern, and report its population
    Run(run::Arguments),
    /// Write a pattern in another format
    Convert {
        /// The pattern to read
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file to write
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// Make a random soup
    Random(random::Arguments),
    /// Say what a still life, oscillator or spaceship is
    Identify(identify::Arguments),
    /// Count the objects that a pattern, or many random soups, settle into
    Census(census::Arguments),
    /// Draw a pattern as a PNG, an SVG or an animated GIF
    Render(render::Arguments),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    ManPages { folder: PathBuf },
}

/// Why a command did not finish.
enum Failure {
    Input(String),
    Usage(String),
    Interrupted(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Input(error.to_string())
    }
}

/// Runs the command line that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Convert { input, output } => files::check_output(&output)
            .and_then(|()| files::write(&output, &files::read(&input)?.document)),
        Command::Random(arguments) => random::run(&arguments),
        Command::Identify(arguments) => identify::run(&arguments),
        Command::Census(arguments) => census::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifeforms-cli", &mut script);
            files::report(String::from_utf8_lossy(&script))
        }
        Command::ManPages { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .map_err(|error| Failure::Input(format!("{}: {error}", folder.display()))),
    };
    let (message, code) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Usage(message)) => {
            Cli::command().error(ErrorKind::ValueValidation, message).exit()
        }
        Err(Failure::Input(message)) => (message, 1),
        Err(Failure::Interrupted(message)) => (message, 130),
    };
    files::tell("error", message);
    ExitCode::from(code)
}
