//! The thread that runs the engines.

use super::mail::Mailbox;
use crate::engine::{Halt, Options, Simulation};
use crate::world::World;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// How often the runner looks for a new order.
const SLICE: Duration = Duration::from_millis(20);
/// How often a long order shows how far it has got.
const REPORT_EVERY: Duration = Duration::from_millis(150);
/// Snapshots and measuring for history may each take one part in this many of the time.
const OVERHEAD_PARTS: u32 = 25;
/// After so long with no order, the engines' memory is given back.
const IDLE: Duration = Duration::from_secs(30);

pub struct Order {
    pub ticket: u64,
    pub from: World,
    pub target: u64,
    pub ends_at_death: bool,
    pub ends_when_still: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Underway,
    Arrived,
    Died,
    Still,
    Halted(Halt),
}

pub struct Report {
    pub ticket: u64,
    pub world: World,
    /// The world's size, if it was cheap enough to measure for a checkpoint.
    pub bytes: Option<usize>,
    pub outcome: Outcome,
}

/// Takes orders, each of which replaces the last. `None` is an order to rest.
pub struct Runner(mpsc::Sender<Option<Order>>);

impl Runner {
    pub fn start(options: Options, mailbox: Mailbox) -> Self {
        let (sender, orders) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(order) = orders.recv() {
                let Some(order): Option<Order> = order else { continue };
                Shift::new(&order.from, options, &mailbox, &orders).work(order);
            }
        });
        Self(sender)
    }

    pub fn order(&self, order: Option<Order>) {
        // The thread lives as long as this end of the channel does.
        let _ = self.0.send(order);
    }
}

/// Keeps an overhead to its share of the time.
struct Ration(Instant);

impl Ration {
    fn is_due(&self) -> bool {
        Instant::now() >= self.0
    }

    fn spend<T>(&mut self, at_least: Duration, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.0 = Instant::now() + at_least.max(started.elapsed() * OVERHEAD_PARTS);
        result
    }
}

/// A spell of orders that share one simulation.
struct Shift<'a> {
    simulation: Simulation,
    options: Options,
    /// The last world reported, from which the simulation has carried on.
    latest: World,
    /// Whether the world is known to repeat without being still.
    oscillates: bool,
    measuring: Ration,
    mailbox: &'a Mailbox,
    orders: &'a Receiver<Option<Order>>,
}

impl<'a> Shift<'a> {
    fn new(
        world: &World,
        options: Options,
        mailbox: &'a Mailbox,
        orders: &'a Receiver<Option<Order>>,
    ) -> Self {
        let simulation = Simulation::with_options(world.clone(), options);
        let measuring = Ration(Instant::now());
        Self {
            simulation,
            options,
            latest: world.clone(),
            oscillates: false,
            measuring,
            mailbox,
            orders,
        }
    }

    fn work(mut self, first: Order) {
        let mut next = Some(first);
        loop {
            next = match next.and_then(|order| self.carry_out(&order)) {
                Some(order) => Some(order),
                None => match self.orders.recv_timeout(IDLE) {
                    Ok(order) => order,
                    Err(_) => return,
                },
            };
        }
    }

    /// Returns the order that interrupted this one, if any did.
    fn carry_out(&mut self, order: &Order) -> Option<Order> {
        if !order.from.is_copy_of(&self.latest)
            || self.simulation.generation() != self.latest.generation
        {
            self.simulation.set_world(order.from.clone());
            (self.latest, self.oscillates) = (order.from.clone(), false);
        }
        let mut reporting = Ration(Instant::now() + REPORT_EVERY);
        loop {
            match self.orders.try_recv() {
                Ok(newer) => return self.orders.try_iter().last().unwrap_or(newer),
                Err(TryRecvError::Disconnected) => return None,
                Err(TryRecvError::Empty) => {}
            }
            let outcome = match self.simulation.work_toward(order.target, SLICE) {
                Err(halt) => Outcome::Halted(halt),
                Ok(()) if self.simulation.generation() == order.target => Outcome::Arrived,
                Ok(())
                    if reporting.is_due()
                        && self.simulation.generation() > self.latest.generation =>
                {
                    Outcome::Underway
                }
                Ok(()) => continue,
            };
            let world = reporting.spend(REPORT_EVERY, || self.simulation.world());
            if self.report(order, world, outcome) != Outcome::Underway {
                return None;
            }
        }
    }

    fn report(&mut self, order: &Order, mut world: World, mut outcome: Outcome) -> Outcome {
        if order.ends_at_death && world.pattern.is_empty() {
            world.generation = self.moment_of_death(world.generation);
            outcome = Outcome::Died;
        } else if order.ends_when_still && !self.oscillates && world.pattern == self.latest.pattern
        {
            self.oscillates = !self.is_still(&world);
            outcome = if self.oscillates { outcome } else { Outcome::Still };
        }
        let bytes = self
            .measuring
            .is_due()
            .then(|| self.measuring.spend(Duration::ZERO, || world.pattern.bytes()));
        self.latest = world.clone();
        let report = Report { ticket: order.ticket, world, bytes, outcome };
        self.mailbox.post(|workbench| workbench.receive(report));
        outcome
    }

    fn advanced(&self, world: &World, generations: u64) -> Option<World> {
        let mut simulation = Simulation::with_options(world.clone(), self.options);
        simulation.advance(generations).ok().map(|()| simulation.world())
    }

    /// The first empty generation after the latest report, found by halving.
    fn moment_of_death(&self, mut dead: u64) -> u64 {
        let mut alive = self.latest.clone();
        while dead - alive.generation > 1 {
            match self.advanced(&alive, (dead - alive.generation) / 2) {
                Some(middle) if middle.pattern.is_empty() => dead = middle.generation,
                Some(middle) => alive = middle,
                None => break,
            }
        }
        dead
    }

    /// Two generations are tried, because under B0 they step differently.
    fn is_still(&self, world: &World) -> bool {
        (1..=2).all(|later| {
            self.advanced(world, later).is_some_and(|next| next.pattern == world.pattern)
        })
    }
}
