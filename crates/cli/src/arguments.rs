//! The values and flags that more than one command takes.

use crate::{Failure, files};
use clap::ValueEnum;
use lifeforms_analysis::Setup;
use lifeforms_core::{
    MAX_SIDE, Message, Rule, Topology, World, parse_rule_and_grid, split_rule_and_grid,
};
use lifeforms_format::{
    GridChoice, PlacingError, ReadOptions, Reading, RulePlaces, Shade, config_folder,
    split_rule_path,
};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Refuses at once what is wrong whatever rule files there are.
fn rule(text: &str) -> Result<String, Message> {
    let (name, _) = split_rule_and_grid(text);
    let may_be_file = name.parse::<Rule>().is_err_and(|error| error.may_name_file());
    if !may_be_file && split_rule_path(text).is_none() {
        parse_rule_and_grid(text)?;
    }
    Ok(text.to_owned())
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    lifeforms_core::parse_size(text)
        .ok_or_else(|| format!("a size is written like 100x80, with sides from 1 to {MAX_SIDE}"))
}

pub fn generations(text: &str) -> Result<u64, &'static str> {
    lifeforms_core::parse_number(text)
        .ok_or("write a whole number below 2^64, like 1000, 1,000,000 or 2^40")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, like 10 or 0.5")
}

/// How patterns are read, and where their rules are found.
#[derive(clap::Args, Clone)]
pub struct ReadFlags {
    /// Also look for rule files in this folder. It may be given more than once
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
    /// Which pattern to take from a zip or a text that holds several: its number, its name or its path
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    /// Which pixels of an image are alive
    #[arg(long, value_name = "light|dark", value_parser = shade)]
    alive: Option<Shade>,
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn shade(text: &str) -> Result<Shade, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "light" => Ok(Shade::Light),
        "dark" => Ok(Shade::Dark),
        _ => Err("expected light or dark"),
    }
}

impl ReadFlags {
    pub fn options(&self, file: &Path) -> ReadOptions {
        let rules =
            RulePlaces::on_this_machine(&config_folder()).with_folders(&self.rules).beside(file);
        ReadOptions { rules, alive: self.alive, member: self.member.clone(), ..Default::default() }
    }
}

#[derive(clap::Args, Clone)]
pub struct RuleFlags {
    /// A game's name, a rule or a rule file, perhaps with a grid as in B3/S23:T100,100
    /// [default: the file's own, or Life]
    #[arg(long, value_parser = rule)]
    pub rule: Option<String>,
    #[command(flatten)]
    reading: ReadFlags,
}

impl RuleFlags {
    /// How to read `file`. If `--rule` gives a rule file, the pattern may name that one too.
    pub fn read_options(&self, file: &Path) -> Result<ReadOptions, Failure> {
        let options = self.reading.options(file);
        let Some(rule) = &self.rule else { return Ok(options) };
        Ok(options.for_game(rule)?)
    }

    /// The rule and grid of `--rule`, or else those of the world that was given.
    fn instead_of(
        &self,
        given: &World,
        options: &ReadOptions,
    ) -> Result<(Rule, Topology), Failure> {
        let Some(text) = &self.rule else { return Ok((given.rule().clone(), given.topology())) };
        match options.rule_instead_of(given, text) {
            Ok(rule_and_grid) => Ok(rule_and_grid),
            Err(cause) if split_rule_path(text).is_some() => Err(cause.into()),
            Err(cause) => Err(Failure::Usage(format!("invalid value for '--rule': {cause}"))),
        }
    }

    /// For a command that reads no pattern. A rule file may lie in the current folder.
    pub fn rule_and_grid(&self) -> Result<(Rule, Topology), Failure> {
        self.instead_of(&World::default(), &self.read_options(Path::new("-"))?)
    }

    pub fn world_from(&self, reading: &Reading, options: &ReadOptions) -> Result<World, Failure> {
        WorldFlags { game: self.clone(), size: None, edges: None }
            .world_from(reading, options, None)
    }
}

/// The world in which a pattern runs.
#[derive(clap::Args)]
pub struct WorldFlags {
    #[command(flatten)]
    pub game: RuleFlags,
    /// The world's size
    #[arg(long, value_name = "WxH|infinite", value_parser = world_size)]
    size: Option<(u32, u32)>,
    /// Whether the world's edges join. Without --size, a grid of cells keeps its own size
    #[arg(long)]
    edges: Option<Edges>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Edges {
    Flat,
    Wrap,
}

fn no_edges() -> Failure {
    Failure::Usage("the infinite plane has no edges; give a --size".into())
}

fn world_size(text: &str) -> Result<(u32, u32), String> {
    if text.eq_ignore_ascii_case("infinite") { Ok((0, 0)) } else { size(text) }
}

impl WorldFlags {
    /// What the flags say of a world that no file gives.
    pub fn setup(&self, options: &ReadOptions) -> Result<Setup, Failure> {
        let (rule, stated) = self.game.instead_of(&World::default(), options)?;
        let stated = Some(stated).filter(|it| !it.is_infinite());
        if self.size == Some((0, 0)) && self.edges.is_some() {
            return Err(no_edges());
        }
        if stated.is_some_and(|it| it != it.with_wrap(it.wraps())) {
            return Err(Failure::Usage("a twisted or shifted world needs a START".into()));
        }
        Ok(Setup {
            rule: self.game.rule.is_some().then_some(rule),
            size: self.size.or(stated.map(Topology::size)),
            wraps: self.edges.map(|it| it == Edges::Wrap).or(stated.map(Topology::wraps)),
            generations: None,
        })
    }

    pub fn says_size(&self) -> bool {
        self.size.is_some()
    }

    /// Where rows grow downward, they get room for so many generations.
    pub fn world_from(
        &self,
        reading: &Reading,
        options: &ReadOptions,
        generations: Option<u64>,
    ) -> Result<World, Failure> {
        let (rule, stated) = self.game.instead_of(&reading.document.world, options)?;
        let wraps = self.edges.map(|edges| edges == Edges::Wrap);
        match reading.world_in(rule, stated, GridChoice { size: self.size, wraps, generations }) {
            Ok((world, warning)) => {
                files::warn(warning.as_slice());
                Ok(world)
            }
            Err(PlacingError::NoSize) => Err(no_edges()),
            Err(cause) => Err(cause.into()),
        }
    }
}
