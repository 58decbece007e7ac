//! The board as it was when the program last ran.

use crate::format::{self, Document, Format};
use crate::render::Camera;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct LastBoard {
    #[serde(default)]
    pub expects_plane: bool,
    /// Absent while the view is fitted to the world.
    pub camera: Option<Camera>,
    pub board: Stored,
    /// What Reset goes back to, and each change of rule or grid since, if they came earlier.
    #[serde(default)]
    pub earlier: Vec<Stored>,
}

/// A document, stored as macrocell text, which holds a pattern of any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored(pub Document);

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        format::write(&self.0, Format::Macrocell, &mut text).map_err(ser::Error::custom)?;
        serializer.serialize_str(&String::from_utf8_lossy(&text))
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let reading = format::read(String::deserialize(deserializer)?.as_bytes())
            .map_err(de::Error::custom)?;
        match reading.warnings.first() {
            Some(warning) => Err(de::Error::custom(warning)),
            None => Ok(Self(reading.document)),
        }
    }
}
