//! Images. Pixel art is read cell for cell, and anything else is a `Photo` for the user to trace.
//!
//! The pixels that stand out from the commonest colour are `ink`. In pixel art the ink's edges lie on
//! a `lattice`, whose squares are the cells.

mod decode;
mod ink;
mod lattice;
mod photo;
mod sample;

pub use decode::{Kind, pixels};
pub use photo::{Photo, Tracing};

use crate::prelude::*;
use crate::read::figure::Density;
use crate::read::{Contents, read_both_ways};
use crate::{ReadOptions, Shade};
use image::GenericImageView;
use ink::Ink;
use sample::Squares;

pub fn examine(bytes: &[u8], kind: Kind, options: &ReadOptions) -> Result<Contents, Cause> {
    let image = decode::pixels(bytes, kind)?;
    let ink = Ink::of(&image)?;
    let is_black = || image.as_luma8().is_some_and(|grey| grey.iter().all(|&shade| shade == 0));
    let may_be_blank = kind == Kind::Pbm || kind == Kind::Pgm && is_black();
    if ink.is_absent() && !may_be_blank && options.alive.is_none() {
        return Err(Cause::OtherKind(message!("a {0} image of one colour", kind)));
    }
    let Some(squares) = lattice::squares_in(&ink)? else {
        return Ok(Contents::Photo(Photo::of(&image, kind, None)?));
    };
    let columns = squares.lattice.centres(0, ink.width);
    let has_third_colour =
        squares.lattice.centres(1, ink.height).into_iter().any(|y| {
            columns.iter().any(|&x| ink.is_third_colour(image.get_pixel(x as u32, y as u32)))
        });
    let contents = read_both_ways(|draft| {
        draft.options = options.clone();
        if has_third_colour {
            draft.warn(message!("the image has more than two colours, and was read as two"));
        }
        Ok(read(&squares, &ink, kind, draft)?)
    })
    .map_err(|fault| fault.cause)?;
    if squares.lattice.pitch == 1.0 && ink.is_like_logo() {
        return Ok(Contents::Photo(Photo::of(&image, kind, Some(contents))?));
    }
    Ok(contents)
}

fn read(squares: &Squares, ink: &Ink, kind: Kind, draft: &mut Draft) -> Result<Pattern, Cause> {
    let frame = Rect::new(0, 0, squares.columns as i64, squares.rows() as i64);
    begin_draft(draft, frame);
    if squares.lattice.pitch > 1.0 {
        let pixels = squares.lattice.pitch.round() as u32;
        draft.warn(message!("each cell was taken to be {0} pixels wide", pixels));
    }
    let dark = squares.cells(ink.is_dark, draft.canvas())?;
    let is_ink_alive = ink.is_opaque_part.unwrap_or_else(|| {
        ink.is_dark == (living_shade(Density::of(&dark, frame), kind, draft) == Shade::Dark)
    });
    if is_ink_alive == ink.is_dark { Ok(dark) } else { squares.cells(is_ink_alive, draft.canvas()) }
}

/// Tells a draft what holds for every image.
fn begin_draft(draft: &mut Draft, frame: Rect) {
    draft.frame = Some(frame);
    draft.has_one_mark = true;
    draft.leftover = Some(message!("it is an image"));
}

fn living_shade(dark: Density, kind: Kind, draft: &mut Draft) -> Shade {
    match (draft.options.alive, kind) {
        (Some(shade), _) => return shade,
        // The format itself says that a black pixel is set.
        (None, Kind::Pbm) => return Shade::Dark,
        _ if dark.edge == 0.0 => return Shade::Dark,
        // Programs that keep a board as PGM write 255 for a living cell.
        (None, Kind::Pgm) => return Shade::Light,
        // A thin dark edge may be a border, and no margin.
        _ if dark.edge == 1.0 && dark.whole >= 0.5 => return Shade::Light,
        _ => {}
    }
    let mut answers = [
        (Shade::Dark, message!("the dark pixels are alive")),
        (Shade::Light, message!("the light pixels are alive")),
    ];
    answers.rotate_left(usize::from(dark.is_background()));
    let [(likelier, first), (other, second)] = answers;
    let remedy = message!("give the image a dead margin, or add --alive dark or --alive light");
    if draft.takes_first_answer(Question::new(first, second).settled_by(remedy)) {
        likelier
    } else {
        other
    }
}
