//! Images. Pixel art is read cell for cell, and anything else is a `Photo` for the user to trace.
//!
//! The pixels that stand out from the commonest colour are `ink`. In pixel art the ink's edges lie on
//! a `lattice`, whose squares are the cells.

mod decode;
mod ink;
mod lattice;
mod photo;
mod sample;

pub use decode::Kind;
pub use photo::{Photo, Tracing};

use crate::error::Cause;
use crate::read::doubt::Question;
use crate::read::draft::Draft;
use crate::read::figure::Coverage;
use crate::read::{Contents, in_every_way};
use crate::warning::Concern;
use ink::Ink;
use lifeforms_core::geometry::Rect;
use lifeforms_core::message::message;
use lifeforms_core::pattern::Pattern;
use sample::Squares;

pub fn examine(bytes: &[u8], kind: Kind) -> Result<Contents, Cause> {
    let image = decode::pixels(bytes, kind)?;
    let ink = Ink::of(&image)?;
    if ink.is_absent() && kind != Kind::Bitmap {
        return Err(Cause::OtherKind(message!("a {0} image of one colour", kind)));
    }
    let Some(squares) = lattice::squares_in(&ink)? else {
        return Ok(Contents::Photo(Photo::of(&image, kind, None)?));
    };
    let contents = in_every_way(|draft| Ok(read(&squares, &ink, kind, draft)?))
        .map_err(|fault| fault.cause)?;
    if squares.pitch == 1.0 && ink.is_like_logo() {
        return Ok(Contents::Photo(Photo::of(&image, kind, contents.guess().ok())?));
    }
    Ok(contents)
}

fn read(squares: &Squares, ink: &Ink, kind: Kind, draft: &mut Draft) -> Result<Pattern, Cause> {
    let frame = Rect::new(0, 0, squares.columns as i64, squares.rows() as i64);
    draft.frame = Some(frame);
    if squares.pitch > 1.0 {
        draft.warn(Concern::ScaledImage(squares.pitch.round() as u32));
    }
    let dark = squares.cells(ink.is_dark, draft.canvas())?;
    let is_ink_alive = match ink.is_opaque_part {
        Some(is_opaque) => is_opaque,
        // The format itself says that a black pixel is set.
        None if kind == Kind::Bitmap => ink.is_dark,
        None => ink.is_dark == is_dark_alive(Coverage::of(&dark, frame), draft),
    };
    if is_ink_alive == ink.is_dark { Ok(dark) } else { squares.cells(is_ink_alive, draft.canvas()) }
}

fn is_dark_alive(dark: Coverage, draft: &mut Draft) -> bool {
    if dark.edge == 0.0 || dark.whole < 0.4 && dark.edge < 0.5 {
        return true;
    }
    if dark.edge == 1.0 && (0.5..1.0).contains(&dark.whole) {
        return false;
    }
    let question = Question::new(
        message!("the dark pixels are alive"),
        message!("the light pixels are alive"),
    );
    draft.is_first_so(question.favouring(usize::from(dark.is_background())))
}
