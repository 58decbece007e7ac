//! The search for a ship or an oscillator to order, and the picture of how far it has come.

use super::order_form::{Drawing, Hold, OrderForm};
use super::replay::Replay;
use crate::prelude::*;
use crate::{Marks, wording};
use lifeforms_analysis::{
    Budget, Delivery, Ending, Order, OrderProgress, differing_cells, identify, title,
};
use lifeforms_core::{Cancel, Update};

/// What is found is played for whole periods, and for this many generations at least.
const REPLAY_LENGTH: u64 = 12;

enum News {
    Progress(OrderProgress),
    /// With the frames of what was found.
    Ended(Result<Delivery, Message>, Option<Remark>, Vec<World>),
}

/// What more there is to say of how a search ended.
enum Remark {
    /// What was found is well known.
    Name(Message),
    /// These held cells are why there is none.
    Unstable(Pattern),
}

enum State {
    Ready,
    Searching(Job<News>),
    Ended(Result<Delivery, Message>, Option<Remark>),
}

pub struct Ordering {
    pub replay: Replay,
    form: OrderForm,
    rule: Rule,
    drawing: Drawing,
    order: Result<Order, Message>,
    state: State,
    /// The board is tinted where it differs from this, in its first frame.
    untinted: World,
    cells_tried: u64,
    budget: Budget,
    jobs: Jobs,
}

impl Ordering {
    pub(super) fn new(board: &Board, jobs: &Jobs) -> Self {
        let (form, drawing) = (OrderForm::presets()[0].1, Drawing::default());
        let mut ordering = Self {
            order: form.order(&Rule::life(), &drawing),
            replay: Replay::of_target(World::default(), jobs),
            form,
            rule: Rule::life(),
            drawing,
            state: State::Ready,
            untinted: World::plane_in(Rule::life()),
            cells_tried: 0,
            budget: board.analyst.budget(),
            jobs: jobs.clone(),
        };
        ordering.show_box(&Pattern::default());
        ordering
    }

    pub fn form(&self) -> OrderForm {
        self.form
    }

    /// One of `OrderForm::presets`, with room for any drawing that it holds.
    pub fn preset(&self, place: usize) -> Option<OrderForm> {
        Some(OrderForm::presets().get(place)?.1.with_room_for(&self.drawing))
    }

    pub(crate) fn set_form(&mut self, form: OrderForm) {
        let is_new_hold = form.hold != self.form.hold;
        self.form = if is_new_hold { form.with_room_for(&self.drawing) } else { form.mended() };
        self.aim();
    }

    pub(super) fn set_drawing(&mut self, rule: &Rule, drawing: Drawing) {
        if drawing != self.drawing {
            self.form = self.form.with_room_for(&drawing);
        }
        (self.rule, self.drawing) = (rule.clone(), drawing);
        self.aim();
    }

    /// A search goes on, and what it found stays, for as long as the order is the same.
    fn aim(&mut self) {
        let order = self.form.order(&self.rule, &self.drawing);
        if order != self.order || order.is_err() {
            self.order = order;
            self.state = State::Ready;
            self.show_box(&Pattern::default());
        }
    }

    /// Shows the box with the cells that are held, and these.
    fn show_box(&mut self, cells: &Pattern) {
        let held = self.order.iter().flat_map(|order| &order.held);
        let held: Pattern = held.filter(|(_, is_alive)| *is_alive).map(|(cell, _)| *cell).collect();
        let [width, height] = self.form.size;
        let world =
            World::new(&held.overlaid(cells), Rule::life(), Topology::sized(width, height, false));
        let world = if self.order.is_ok() { world.with_rule(self.rule.clone()) } else { world };
        self.untinted = world.with_pattern(&held);
        self.replay = Replay::of_target(world, &self.jobs).showing(self.form.area());
    }

    /// A tint on the cells that were added to a drawing, or else on those that cannot be held.
    pub fn marks(&self) -> Option<Marks> {
        let is_tinted = self.form.hold != Hold::Nothing && self.replay.position() == 0;
        is_tinted.then(|| Marks::DifferencesFrom(self.untinted.clone()))
    }

    pub(super) fn start(&mut self) {
        let Ok(order) = self.order.clone() else { return };
        let budget = self.budget;
        self.cells_tried = 0;
        self.show_box(&Pattern::default());
        self.state = State::Searching(self.jobs.spawn(move |worker| {
            let send = |progress| worker.send_partial(News::Progress(progress));
            let delivery = order.search(0, &worker.cancel, send);
            Ok(match &delivery {
                Ok(Delivery::Found(world)) => {
                    let frames = frames_of(&order, world, budget, &worker.cancel);
                    let ending = identify(world, budget, &worker.cancel);
                    let identity = ending.as_ref().and_then(Ending::identity);
                    let name = identity.and_then(|it| it.name.map(|_| title(it.name, it.kind)));
                    News::Ended(delivery, name.map(Remark::Name), frames)
                }
                Ok(Delivery::Exhausted) => {
                    let cells = Some(order.unstable_cells()).filter(|cells| !cells.is_empty());
                    News::Ended(delivery, cells.map(Remark::Unstable), Vec::new())
                }
                _ => News::Ended(delivery, None, Vec::new()),
            })
        }));
    }

    pub(super) fn stop(&mut self) {
        self.poll();
        if self.is_searching() {
            self.state = State::Ended(Ok(Delivery::Stopped), None);
        }
    }

    pub(super) fn poll(&mut self) {
        let State::Searching(job) = &mut self.state else { return self.replay.poll(&[], false) };
        let mut latest = None;
        while let Some(update) = job.poll() {
            latest = Some(match update {
                Update::Partial(news) | Update::Finished(news) => news,
                Update::Abandoned => News::Ended(Ok(Delivery::Stopped), None, Vec::new()),
            });
        }
        match latest {
            Some(News::Progress(progress)) => {
                self.cells_tried = progress.cells_tried;
                self.show_box(&progress.partial);
            }
            Some(News::Ended(delivery, remark, frames)) => {
                if let Some(first) = frames.first() {
                    self.replay =
                        Replay::of_target(first.clone(), &self.jobs).showing(self.form.area());
                    self.replay.poll(&frames, false);
                } else if delivery == Ok(Delivery::Exhausted) {
                    self.show_box(&Pattern::default());
                }
                if let Some(Remark::Unstable(cells)) = &remark {
                    let stable = differing_cells(self.untinted.pattern(), cells);
                    self.untinted = self.untinted.with_pattern(&stable);
                }
                self.state = State::Ended(delivery, remark);
            }
            None => {}
        }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.state, State::Searching(_))
    }

    pub fn can_search(&self) -> bool {
        self.order.is_ok()
    }

    /// Whether nothing at all can be ordered in the game.
    pub(super) fn needs_another_game(&self) -> bool {
        let plainest = OrderForm::presets()[1].1;
        !self.can_search() && plainest.order(&self.rule, &Drawing::default()).is_err()
    }

    /// What has been found.
    pub fn document(&self) -> Option<Document> {
        let State::Ended(Ok(Delivery::Found(world)), remark) = &self.state else { return None };
        let document = self.order.as_ref().ok()?.document(world);
        let document = Document { comments: wording::ORDERED.into(), ..document };
        Some(match remark {
            Some(Remark::Name(name)) => Document { name: name.to_string(), ..document },
            _ => document,
        })
    }

    /// How the search is going, and a line more. An error is why there is none.
    pub fn status(&self) -> Result<(Message, Option<Message>), Message> {
        self.order.as_ref().map_err(Message::clone)?;
        Ok(match &self.state {
            State::Ready => (message!("Press Find."), None),
            State::Searching(_) => {
                let tried = grouped(self.cells_tried / 1_000_000);
                (message!("Searching…"), Some(message!("{0} million cells tried.", tried)))
            }
            State::Ended(Ok(ending), remark) => (ending.message(), self.detail(ending, remark)),
            State::Ended(Err(cause), _) => return Err(cause.clone()),
        })
    }

    fn detail(&self, ending: &Delivery, remark: &Option<Remark>) -> Option<Message> {
        Some(match (ending, remark) {
            (_, Some(Remark::Name(name))) => message!("It has a name: {0}.", name),
            (_, Some(Remark::Unstable(_))) => {
                message!("Nor in any other: the tinted cells change, whatever is added.")
            }
            (Delivery::Exhausted, _) => {
                message!("A wider or taller box may hold one, but takes much longer.")
            }
            (Delivery::Stopped, _) => message!("The board shows its best beginning."),
            (Delivery::Found(_), _) if self.form.hold == Hold::Nothing => return None,
            (Delivery::Found(_), _) => message!("The cells that were added are tinted."),
        })
    }
}

/// Whole periods of what was found, or the one frame of a still life.
fn frames_of(order: &Order, world: &World, budget: Budget, cancel: &Cancel) -> Vec<World> {
    let is_still = order.period == 1 && order.shift == Point::default();
    let last = if is_still { 0 } else { REPLAY_LENGTH.next_multiple_of(order.period.into()) };
    let mut simulation = budget.full_simulation(world);
    (0..=last).map_while(|generation| simulation.run_to(generation, cancel).ok()).collect()
}
