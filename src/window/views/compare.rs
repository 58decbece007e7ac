//! Compare: one drawing on two or four boards.

use crate::window::language::told;
use crate::window::models::{LastShown, model_of, update_rows};
use crate::window::panels::board::{button_of, edge_of, pixel};
use crate::window::panels::form::game_items;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{self, View, Words};
use crate::window::widgets::tiled_picture::TiledPicture;
use crate::window::{phrases, views};
use lifeforms_analysis::Divergence;
use lifeforms_core::message::message;
use lifeforms_core::number::grouped;
use lifeforms_core::rule::{self, GAMES, Rule};
use lifeforms_workbench::compare::{Lane, pen};
use lifeforms_workbench::{Frame, Marks, Workbench};
use slint::{ComponentHandle, SharedString, VecModel};
use std::rc::Rc;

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
        if views::shown(shell) == View::Compare {
            show_shared(shell);
            cards.show(shell);
        }
    });
    connect_pointer(shell, &view);

    view.on_game_chosen(handler!(shell, move |index, game| {
        let custom_rules = custom_rules(&shell.workbench());
        let mut rules = GAMES.iter().map(|game| game.rule()).chain(custom_rules);
        let Some(rule) = rules.nth(game as usize) else { return };
        on_board(&shell, index, |Workbench { compare, board, settings, .. }, index| {
            compare.set_rule(index, &rule, board, settings);
        });
    }));
    view.on_wrap_chosen(handler!(shell, move |index, wrap| {
        on_board(&shell, index, |Workbench { compare, board, settings, .. }, index| {
            compare.set_wrap(index, wrap, board, settings);
        });
    }));
    view.on_paired(handler!(shell, move |is_paired| {
        shell.act(|Workbench { compare, board, settings, .. }| {
            compare.set_paired(is_paired, board, settings);
        });
    }));
    view.on_marks_chosen(handler!(shell, move |marks| {
        shell.act_now(|workbench| workbench.compare.marks_differences = marks);
    }));
    view.on_taken_to_play(handler!(shell, move |index| {
        views::show(&shell, View::Play);
        on_board(&shell, index, |Workbench { compare, board, .. }, index| {
            compare.take_to_play(index, board);
        });
    }));
}

fn connect_pointer(shell: &Rc<Shell>, view: &ui::Compare) {
    view.on_resized(handler!(shell, move |width, height| {
        let scale = shell.app().window().scale_factor().into();
        let size = [width.into(), height.into()];
        shell.act_now(|workbench| workbench.compare.view.resize(size, scale));
    }));
    view.on_pressed(handler!(shell, move |index, position, button| {
        let Some(button) = button_of(button) else { return };
        on_board(&shell, index, |Workbench { compare, board, .. }, index| {
            pen::press(compare, board, index, pixel(position), button);
        });
    }));
    view.on_dragged(handler!(shell, move |position| {
        if pen::is_down(&shell.workbench().compare) {
            shell.act_now(|it| pen::drag_to(&mut it.compare, &mut it.board, pixel(position)));
        }
    }));
    view.on_released(handler!(shell, move || shell.change(|it| pen::release(&mut it.compare))));
}

/// Gives a command about one of the boards, unless it has just gone.
fn on_board(shell: &Rc<Shell>, index: i32, command: impl FnOnce(&mut Workbench, usize)) {
    let count = shell.workbench().compare.boards.lanes().len();
    if let Some(index) = usize::try_from(index).ok().filter(|&index| index < count) {
        shell.act(|workbench| command(workbench, index));
    }
}

/// The rules on offer that are not among the games: Play's own, and any that a board still has.
fn custom_rules(workbench: &Workbench) -> Vec<Rule> {
    let worlds = workbench.compare.boards.lanes().iter().map(Lane::world);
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
    let boards = &workbench.compare.boards;
    let topology = workbench.board.world().topology();
    let (width, height) = topology.size();
    view.set_has_edges(!topology.is_infinite());
    view.set_is_empty(boards.is_lifeless());
    view.set_marks_differences(workbench.compare.marks_differences);
    view.set_generation(told(&message!("Generation {0}", grouped(boards.generation()))));
    view.set_plain_generation(told(&message!("Generation {0}", boards.generation())));
    view.set_world(if topology.is_finite() {
        told(&message!("{0} × {1}", grouped(width), grouped(height)))
    } else {
        phrases::topology(&app.global::<Words>(), topology)
    });
    view.set_world_side(if topology.is_finite() { width.max(height) as i32 } else { 0 });
}

impl Cards {
    fn show(&self, shell: &Shell) {
        let (app, workbench) = (shell.app(), shell.workbench());
        let compare = &workbench.compare;
        let custom_rules = custom_rules(&workbench);
        self.custom_rules.update(custom_rules.clone(), |rules| {
            app.global::<ui::Compare>().set_games(model_of(game_items(rules)));
        });
        let lanes = compare.boards.lanes();
        let first = lanes[0].world();
        let names_edges = lanes.iter().any(|lane| lane.world().topology() != first.topology());
        let hides_forecast =
            workbench.presenter.hides_forecast(&workbench.board, &workbench.settings);
        let has_drawing = !compare.boards.is_lifeless() || compare.can_reset();
        let mut rows = Vec::new();
        let mut counts = Vec::new();
        for (index, (lane, picture)) in lanes.iter().zip(&self.pictures).enumerate() {
            let world = lane.world();
            let viewport = &compare.viewport_of(index);
            let is_marked = compare.marks_differences && index > 0;
            let marks = is_marked.then(|| Marks::DifferencesFrom(first.pattern().clone()));
            picture.show(Frame::plain(
                world,
                viewport,
                marks,
                &workbench.settings,
                shell.is_dark(),
            ));

            let custom_place = custom_rules.iter().position(|rule| rule == world.rule());
            let place = rule::place_among_games(world.rule());
            let name = told(&world.title(names_edges));
            let population = world.population();
            let forecast = lane.forecast().filter(|_| !hides_forecast).map(|forecast| {
                phrases::forecast(&app.global::<Words>(), forecast, world.generation())
            });
            counts.push(ui::LaneCount {
                population: told(&message!("Population {0}", grouped(population))),
                label: told(&message!("{0} · Population {1}", name.as_str(), population)),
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
                    0 => told(&message!("The one to compare with")),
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
            told(&message!("Differs at generation {0}", grouped(generation)))
        }
        Some(Divergence::NotBy(generation)) if !hides_future => {
            told(&message!("No difference up to {0}", grouped(generation)))
        }
        _ => SharedString::new(),
    }
}
