//! Moving pictures of games: each plays its example, over and over.

use crate::commands::example::example;
use crate::prelude::*;
use crate::preview::MAX_PLAYING_TIME;
use lifeforms_analysis::Show;
use lifeforms_core::{Cancel, Choice, Options, Simulation};
use lifeforms_render::{Picture, ThumbnailLook, Viewport};
use std::sync::mpsc::{self, Receiver, Sender};

const FRAMES_PER_SECOND: u64 = 12;
/// For how many frames the end of a show stays, before it begins again.
const HELD_FRAMES: u64 = 10;
/// What each film's engine may use.
const MEMORY_MB: usize = 64;
/// The round world that Lenia's creature is filmed in. In its usual one it would be a speck.
const POND: (u32, u32) = (54, 36);

/// The latest picture of each game that is playing.
pub type FilmFrames = Vec<(Rule, Picture)>;

/// Plays some games' films in one job, so that the window is woken once for a frame of them all.
pub struct Films {
    jobs: Jobs,
    playing: Option<Playing>,
}

struct Playing {
    games: Vec<Rule>,
    look: ThumbnailLook,
    changes: Sender<Vec<Rule>>,
    job: Job<FilmFrames>,
}

impl Films {
    pub(crate) fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), playing: None }
    }

    /// Plays just these games, and gives their frames if there are new ones.
    ///
    /// A game that was playing goes on from where it is. All play until `stop`.
    pub fn play(&mut self, games: &[Rule], look: ThumbnailLook) -> FilmFrames {
        self.playing.take_if(|it| it.look != look || (it.job.is_over() && it.games != games));
        let playing = self.playing.get_or_insert_with(|| {
            let (changes, receiver) = mpsc::channel();
            let first = games.to_vec();
            let job = self.jobs.spawn(move |worker| send_frames(first, &receiver, &look, worker));
            Playing { games: games.to_vec(), look, changes, job }
        });
        if playing.games != games {
            playing.games = games.to_vec();
            // This fails only if the job has just ended.
            _ = playing.changes.send(games.to_vec());
        }
        let mut frames = playing.job.latest().unwrap_or_default();
        frames.retain(|(game, _)| games.contains(game));
        frames
    }

    /// Ends the job, and frees all that it holds.
    pub fn stop(&mut self) {
        self.playing = None;
    }

    /// Whether `play` has been called since the last `stop`.
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }
}

fn send_frames(
    mut games: Vec<Rule>,
    changes: &Receiver<Vec<Rule>>,
    look: &ThumbnailLook,
    worker: &Worker<FilmFrames>,
) -> Result<FilmFrames, Cancelled> {
    let frame_time = Duration::from_millis(1000 / FRAMES_PER_SECOND);
    let mut films: Vec<Film> = Vec::new();
    let mut last_change = Instant::now();
    while last_change.elapsed() < MAX_PLAYING_TIME {
        let begun = Instant::now();
        if let Some(changed) = changes.try_iter().last() {
            (games, last_change) = (changed, begun);
            films.retain(|film| games.contains(&film.game));
        }
        for film in &mut films {
            film.advance(&worker.cancel);
        }
        // Finding an example takes a moment, so those that are ready do not wait for all the rest.
        for game in &games {
            if films.iter().all(|film| film.game != *game) {
                films.push(Film::of(game, look, &worker.cancel));
                if begun.elapsed() > frame_time {
                    break;
                }
            }
        }
        worker.cancel.check()?;
        worker
            .send_partial(films.iter().map(|film| (film.game.clone(), film.draw(look))).collect());
        worker.pause(frame_time.saturating_sub(begun.elapsed()))?;
    }
    // The last frames that were sent stay.
    Err(Cancelled)
}

struct Film {
    game: Rule,
    start: World,
    show: Show,
    viewport: Viewport,
    simulation: Simulation,
    world: World,
    frame: u64,
}

impl Film {
    /// It joins the show halfway, since many begin with next to nothing.
    fn of(game: &Rule, look: &ThumbnailLook, cancel: &Cancel) -> Self {
        let (Document { world: mut start, .. }, mut show) = example(game, 0, cancel);
        if game.lenia().is_some() {
            let pond = Topology::sized(POND.0, POND.1, true);
            start = World::new(&start.centred_cells(), start.rule().clone(), pond);
            show.area = pond.area();
        }
        let options = Options::background(Choice::Auto, MEMORY_MB);
        let mut film = Self {
            game: game.clone(),
            viewport: look.viewport_filled_by(&start, show.area),
            simulation: Simulation::with_options(start.clone(), options),
            world: start.clone(),
            start,
            show,
            frame: 0,
        };
        film.frame = film.length() / 2;
        film.advance(cancel);
        film
    }

    /// In frames.
    fn length(&self) -> u64 {
        (self.show.generations * FRAMES_PER_SECOND).div_ceil(self.show.speed.max(1))
    }

    fn advance(&mut self, cancel: &Cancel) {
        self.frame += 1;
        // An oscillator ends as it began, and has no finished picture to linger on.
        let is_loop = self.world.pattern() == self.start.pattern();
        if self.frame > self.length() + if is_loop { 0 } else { HELD_FRAMES } {
            self.frame = 0;
            self.simulation.set_world(self.start.clone());
        }
        let age = (self.frame * self.show.speed / FRAMES_PER_SECOND).min(self.show.generations);
        if let Ok(world) = self.simulation.run_to(self.start.generation() + age, cancel) {
            self.world = world;
        }
    }

    fn draw(&self, look: &ThumbnailLook) -> Picture {
        look.draw_through(&self.viewport, &self.world)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lenias_creature_is_large_on_its_card_and_lives() {
        let palette = lifeforms_render::PaletteName::default().palette(true);
        let look = ThumbnailLook { size: [160.0, 100.0], scale: 1.0, palette };
        let film = Film::of(&"Lenia".parse().unwrap(), &look, &Cancel::never());
        let height = film.start.pattern().bounds().unwrap().height as f64;
        assert!(height * film.viewport.cell_size() > look.size[1] / 2.0);
        assert!(film.world.generation() > 100);
        assert!((70.0..80.0).contains(&film.world.mass().unwrap()));
    }
}
