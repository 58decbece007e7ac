//! Pictures and lists in the forms that Slint takes.

use crate::render::Picture;
use slint::{Image, Model, ModelRc, SharedPixelBuffer, SharedString, VecModel};

pub fn image_of(picture: &Picture) -> Image {
    let (width, height) = (picture.width as u32, picture.height as u32);
    Image::from_rgb8(SharedPixelBuffer::clone_from_slice(
        picture.pixels.as_flattened(),
        width,
        height,
    ))
}

/// A model with these texts, unless the one there has them already.
pub fn changed_list(
    old: &ModelRc<SharedString>,
    texts: Vec<SharedString>,
) -> Option<ModelRc<SharedString>> {
    (!old.iter().eq(texts.iter().cloned())).then(|| ModelRc::new(VecModel::from(texts)))
}
