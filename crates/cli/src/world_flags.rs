//! The flags that choose the world in which a pattern runs.

use crate::arguments::{self, RuleArgument};
use crate::read_flags::ReadFlags;
use crate::{Failure, files};
use clap::ValueEnum;
use lifeforms_core::geometry::Topology;
use lifeforms_core::world::World;
use lifeforms_format::{ReadOptions, Reading};
use std::path::Path;

#[derive(clap::Args)]
pub struct WorldFlags {
    /// A game's name, a rule or a rule file. The file's grid is kept unless this names another
    #[arg(long, value_parser = arguments::rule)]
    rule: Option<RuleArgument>,
    /// The world's size
    #[arg(long, value_name = "WxH|infinite", value_parser = world_size)]
    size: Option<(u32, u32)>,
    /// Whether the world's edges join. Without --size, a grid of cells keeps its own size
    #[arg(long)]
    edges: Option<Edges>,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Edges {
    Flat,
    Wrap,
}

fn world_size(text: &str) -> Result<(u32, u32), String> {
    if text.eq_ignore_ascii_case("infinite") { Ok((0, 0)) } else { arguments::size(text) }
}

impl WorldFlags {
    pub fn read_options(&self, file: &Path) -> Result<ReadOptions, Failure> {
        self.reading.options(file, self.rule.as_ref())
    }

    fn topology(&self, reading: &Reading, named: Option<Topology>) -> Result<Topology, Failure> {
        let stated = named.unwrap_or(reading.document.world.topology());
        let frame = reading.frame.filter(|_| self.edges.is_some() && stated.is_infinite());
        let (width, height) = match (self.size, frame) {
            (Some(size), _) => size,
            (None, Some(frame)) => files::size_of_board(frame)?,
            (None, None) => stated.size(),
        };
        match self.edges {
            None if (width, height) == stated.size() => Ok(stated),
            Some(Edges::Wrap) if (width, height) == (0, 0) => {
                Err(Failure::Usage("the infinite plane has no edges to wrap; give a --size".into()))
            }
            edges => Ok(Topology::sized(
                width,
                height,
                edges.map_or(stated.wraps(), |e| e == Edges::Wrap),
            )),
        }
    }

    pub fn world_from(&self, reading: &Reading, options: &ReadOptions) -> Result<World, Failure> {
        let given = &reading.document.world;
        let chosen = self
            .rule
            .as_ref()
            .map(|rule| rule.resolve(&options.rules.clone().knowing(given.rule())));
        let chosen = chosen.transpose()?;
        let topology = self.topology(reading, chosen.as_ref().and_then(|chosen| chosen.grid))?;
        let rule = chosen.as_ref().map_or(given.rule(), |chosen| &chosen.rule);
        rule.definition().check_grid(topology)?;
        let mut pattern = reading.pattern_in(topology);
        if given.rule().has_marks() && !rule.has_marks() {
            pattern = pattern.odd_cells();
        }
        let world = World::new(&pattern, rule.clone(), topology).at_generation(given.generation());
        let dropped = pattern.population() - world.pattern().population();
        if dropped > 0 {
            let rule = world.rule_with_grid();
            files::tell(
                "warning",
                format!("{dropped} of the cells do not fit {rule}, and were dropped"),
            );
        }
        Ok(world)
    }
}
