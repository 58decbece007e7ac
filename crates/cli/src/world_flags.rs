//! The flags that choose the world in which a pattern runs.

use crate::arguments::{self, RuleArgument};
use crate::read_flags::ReadFlags;
use crate::{Failure, files};
use clap::ValueEnum;
use lifeforms_core::{MAX_SIDE, Point, Topology, World};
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

    /// `board_size` is that of a grid of cells, if the world is to take it.
    fn topology(
        &self,
        stated: Topology,
        board_size: Option<(u32, u32)>,
    ) -> Result<Topology, Failure> {
        let (width, height) = self.size.or(board_size).unwrap_or(stated.size());
        match self.edges {
            None if (width, height) == stated.size() => Ok(stated),
            Some(_) if (width, height) == (0, 0) => {
                Err(Failure::Usage("the infinite plane has no edges; give a --size".into()))
            }
            edges => Ok(Topology::sized(
                width,
                height,
                edges.map_or(stated.wraps(), |e| e == Edges::Wrap),
            )),
        }
    }

    pub fn world_from(&self, reading: &Reading, options: &ReadOptions) -> Result<World, Failure> {
        self.world_for_run(reading, options, None)
    }

    /// Like `world_from`. Where a single row grows downward, it gets room for so many generations.
    pub fn world_for_run(
        &self,
        reading: &Reading,
        options: &ReadOptions,
        generations: Option<u64>,
    ) -> Result<World, Failure> {
        let given = &reading.document.world;
        let chosen = self
            .rule
            .as_ref()
            .map(|rule| rule.resolve(&options.rules.clone().knowing(given.rule())));
        let chosen = chosen.transpose()?;
        let (rule, grid) = chosen.map_or((given.rule().clone(), None), |it| (it.rule, it.grid));
        let stated = grid.unwrap_or(given.topology());
        let takes_frame = self.edges.is_some() && self.size.is_none() && stated.is_infinite();
        let frame = reading.frame.filter(|_| takes_frame);
        let mut board_size = frame.map(files::size_of_board).transpose()?;
        let is_top_row = rule.adds_rows() && matches!(board_size, Some((_, 1)));
        if let Some((_, height)) = board_size.as_mut().filter(|_| is_top_row) {
            // A height of 0 is endless.
            *height = generations.filter(|&n| n < MAX_SIDE.into()).map_or(0, |n| n as u32 + 1);
        }
        let topology = self.topology(stated, board_size)?;
        rule.definition().check_grid(topology)?;
        let mut pattern = reading.pattern_in(topology);
        if is_top_row && topology.is_finite() {
            pattern = pattern.translated(Point::new(0, topology.area().y));
        }
        if given.rule().has_marks() && !rule.has_marks() {
            pattern = pattern.odd_cells();
        }
        let world = World::new(&pattern, rule, topology).at_generation(given.generation());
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
