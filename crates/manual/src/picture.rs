//! The manual's pictures, which stay compressed until they are looked at.

use crate::contents::PICTURES;
use image::{ImageFormat, ImageReader, RgbImage, imageops::FilterType};
use std::io::Cursor;

pub struct Picture {
    png: &'static [u8],
    pub width: u32,
    pub height: u32,
}

impl Picture {
    /// The picture that a page calls by this name, if it is built in.
    pub fn named(file: &str) -> Option<Self> {
        let &(_, png) = PICTURES.iter().find(|(name, _)| *name == file)?;
        let header = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
        let (width, height) = header.into_dimensions().ok()?;
        Some(Self { png, width, height })
    }

    /// Its pixels, smoothly scaled to a width.
    pub fn scaled(&self, width: u32) -> Option<RgbImage> {
        let whole = image::load_from_memory_with_format(self.png, ImageFormat::Png).ok()?;
        Some(whole.resize(width, u32::MAX, FilterType::CatmullRom).into_rgb8())
    }
}
