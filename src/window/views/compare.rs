//! Compare: one drawing on two or four boards.

use crate::window::dialogs::games;
use crate::window::panels::board::{button_of, edge_of, pixel, resizer};
use crate::window::prelude::*;
use crate::window::ui::{self};
use crate::window::widgets::game_list;
use crate::window::widgets::tiled_picture::TiledPicture;
use lifeforms_analysis::Divergence;
use lifeforms_core::rule;
use lifeforms_core::{GAMES, Rule};
use lifeforms_workbench::compare::Lane;
use lifeforms_workbench::{Frame, Marks};
use slint::VecModel;

const MAX_BOARDS: usize = 4;

struct Cards {
    rows: Rc<VecModel<ui::Lane>>,
    counts: Rc<VecModel<ui::LaneCount>>,
    pictures: [TiledPicture; MAX_BOARDS],
    custom_rules: LastShown<Vec<Rule>>,
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let view = app.global::<ui::Compare>();
    let cards = Cards {
        rows: Rc::default(),
        counts: Rc::default(),
        pictures: std::array::from_fn(|_| TiledPicture::new()),
        custom_rules: LastShown::new(),
    };
    view.set_lanes(cards.rows.clone().into());
    view.set_counts(cards.counts.clone().into());
    shell.on_change(move |shell| {
        if shell.shows(Screen::Compare) {
            show_shared(shell);
            cards.show(shell);
        }
    });
    connect_pointer(shell, &view);

    view.on_game_chosen(handler!(shell, move |index, game| {
        let custom_rules = custom_rules(&shell.workbench());
        let choose = move |rule| Command::SetLaneRule(index as usize, rule);
        if let Some(rule) = game_list::rule_at(game as usize, &custom_rules) {
            return shell.run(choose(rule));
        }
        let present = shell.workbench().compare.lanes()[index as usize].world().rule().clone();
        games::open(&shell, &present, choose);
    }));
    view.on_wrap_chosen(handler!(shell, move |index, wrap| {
        shell.run(Command::SetLaneWrap(index as usize, wrap));
    }));
    view.on_paired(handler!(shell, move |is_paired| shell.run(Command::SetPaired(is_paired))));
    view.on_marks_chosen(handler!(shell, move |marks| {
        shell.run_now(Command::MarkDifferences(marks));
    }));
    view.on_taken_to_play(handler!(shell, move |index| {
        shell.run(Command::TakeLaneToPlay(index as usize));
    }));
}

fn connect_pointer(shell: &Rc<Shell>, view: &ui::Compare) {
    view.on_resized(resizer(shell, Screen::Compare));
    view.on_pressed(handler!(shell, move |index, position, button| {
        let Some(button) = button_of(button) else { return };
        let (board, pixel) = (index as usize, pixel(position));
        shell.run(Command::Press { board, pixel, button, shift: false });
    }));
    view.on_dragged(handler!(shell, move |position| {
        if shell.workbench().compare.is_dragging() {
            shell.run_now(Command::PointAt(pixel(position)));
        }
    }));
    view.on_released(handler!(shell, move || _ = shell.execute(Command::Release)));
}

/// The rules on offer that are not among the games: Play's own, and any that a board still has.
fn custom_rules(workbench: &Workbench) -> Vec<Rule> {
    let worlds = workbench.compare.lanes().iter().map(Lane::world);
    let mut rules = Vec::new();
    for world in [workbench.board.world()].into_iter().chain(worlds) {
        if rule::place_among_games(world.rule()).is_none() && !rules.contains(world.rule()) {
            rules.push(world.rule().clone());
        }
    }
    rules
}

fn show_shared(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let view = app.global::<ui::Compare>();
    let topology = workbench.board.world().topology();
    let (width, height) = topology.size();
    view.set_has_edges(!topology.is_infinite());
    view.set_is_empty(workbench.compare.is_lifeless());
    view.set_marks_differences(workbench.compare.marks_differences);
    view.set_generation(text!("Generation {0}", grouped(workbench.generation())));
    view.set_plain_generation(text!("Generation {0}", workbench.generation()));
    view.set_world(if topology.is_finite() {
        text!("{0} × {1}", grouped(width), grouped(height))
    } else {
        phrases::topology(topology)
    });
    view.set_world_side(if topology.is_finite() { width.max(height) as i32 } else { 0 });
}

impl Cards {
    fn show(&self, shell: &Shell) {
        let (app, workbench) = (shell.app(), shell.workbench());
        let compare = &workbench.compare;
        let custom_rules = custom_rules(&workbench);
        self.custom_rules.update(custom_rules.clone(), |rules| {
            app.global::<ui::Compare>().set_games(model_of(game_list::items(rules)));
        });
        let lanes = compare.lanes();
        let first = lanes[0].world();
        let names_edges = lanes.iter().any(|lane| lane.world().topology() != first.topology());
        let hides_forecast = workbench.hides_forecast();
        let has_drawing = !compare.is_lifeless() || compare.can_reset();
        let mut rows = Vec::new();
        let mut counts = Vec::new();
        for (index, (lane, picture)) in lanes.iter().zip(&self.pictures).enumerate() {
            let world = lane.world();
            let viewport = &compare.viewport_of(index);
            let is_marked = compare.marks_differences && index > 0;
            let marks = is_marked.then(|| Marks::DifferencesFrom(first.clone()));
            picture.show(Frame::plain(
                world,
                viewport,
                marks,
                &workbench.settings,
                shell.is_dark(),
            ));

            let custom_place = custom_rules.iter().position(|rule| rule == world.rule());
            let place = rule::place_among_games(world.rule());
            let name = localised(&world.title(names_edges));
            let population = world.population();
            let forecast = lane
                .forecast()
                .filter(|_| !hides_forecast)
                .map(|forecast| phrases::forecast(forecast, world.generation()));
            counts.push(ui::LaneCount {
                population: text!("Population {0}", grouped(population)),
                label: text!("{0} · Population {1}", name.as_str(), population),
            });
            rows.push(ui::Lane {
                game: place.unwrap_or(GAMES.len() + custom_place.unwrap_or(0)) as i32,
                name,
                rule_sentence: phrases::rule(world.rule()),
                wraps: world.topology().wraps(),
                edge: edge_of(viewport, world.topology()),
                forecast: forecast.unwrap_or_default(),
                difference: match index {
                    _ if !has_drawing => SharedString::new(),
                    0 => text!("The one to compare with"),
                    _ => difference(lane, hides_forecast),
                },
                tiles: picture.tiles(),
            });
        }
        update_rows(&self.counts, counts);
        update_rows(&self.rows, rows);
    }
}

/// While forecasts are hidden, it says nothing of generations that have not been shown.
fn difference(lane: &Lane, hides_future: bool) -> SharedString {
    let seen = lane.timeline().last();
    match lane.divergence() {
        Some(Divergence::At(generation)) if generation <= seen || !hides_future => {
            text!("Differs at generation {0}", grouped(generation))
        }
        Some(Divergence::NotBy(generation)) if !hides_future => {
            text!("No difference up to {0}", grouped(generation))
        }
        _ => SharedString::new(),
    }
}
