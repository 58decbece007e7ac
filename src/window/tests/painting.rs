//! The real renderer, which paints only what it knows to have changed.

use crate::window::desktop::toolkit::TextWatch;
use crate::window::ui::{App, Status, Views};
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{self, Platform, WindowAdapter};
use slint::{ComponentHandle, PhysicalSize, PlatformError, Rgb8Pixel};
use std::rc::Rc;

const SIZE: PhysicalSize = PhysicalSize::new(908, 520);

struct OneWindow(Rc<MinimalSoftwareWindow>);

impl Platform for OneWindow {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.0.clone())
    }
}

/// Whether a heading that changes after a long count looks as it would in a new window.
fn is_heading_fresh(is_watched: bool) -> bool {
    let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
    platform::set_platform(Box::new(OneWindow(window.clone()))).unwrap();
    let app = App::new().unwrap();
    app.show().unwrap();
    window.set_size(SIZE);
    let _watch = is_watched.then(|| TextWatch::new(app.window()));
    let mut screen = vec![Rgb8Pixel::default(); (SIZE.width * SIZE.height) as usize];
    let paint = |pixels: &mut [Rgb8Pixel], buffer| {
        platform::update_timers_and_animations();
        window.draw_if_needed(|renderer| {
            renderer.set_repaint_buffer_type(buffer);
            renderer.render(pixels, SIZE.width as usize);
        });
    };

    app.global::<Views>().set_title("Hunt soups".into());
    // Slint's cache holds 1,024 texts.
    for count in 0..1100 {
        app.global::<Status>().set_counts(format!("Generation {count}").into());
        paint(&mut screen, RepaintBufferType::ReusedBuffer);
    }
    app.global::<Views>().set_title("Run backwards".into());
    paint(&mut screen, RepaintBufferType::ReusedBuffer);

    let mut whole = screen.clone();
    window.request_redraw();
    paint(&mut whole, RepaintBufferType::NewBuffer);
    screen == whole
}

#[test]
fn a_heading_is_painted_again_however_long_it_has_stood() {
    assert!(is_heading_fresh(true));
}

#[test]
fn slint_alone_still_leaves_the_old_heading() {
    assert!(!is_heading_fresh(false), "Slint has been mended, so TextWatch can go");
}
