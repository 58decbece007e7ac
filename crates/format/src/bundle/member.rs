//! One of the things in a bundle.

/// A file in an archive, or a pattern in a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// A file's path with `/` between its folders, or a pattern's name. It is fit to be printed.
    pub path: String,
    /// The short name of one of Lenia's animals, such as `O2u`. Otherwise it is empty.
    pub code: String,
    /// In bytes, once unpacked.
    pub size: u64,
    /// Where a pattern in a text starts, from 1.
    pub line: Option<usize>,
    pub(super) index: usize,
}

impl Member {
    /// A pattern's name is no path, though it may be "c/4 ship".
    fn folder_and_name(&self) -> (&str, &str) {
        self.path.rsplit_once('/').filter(|_| self.line.is_none()).unwrap_or(("", &self.path))
    }

    /// The path up to its last `/`.
    pub fn folder(&self) -> &str {
        self.folder_and_name().0
    }

    /// The path after its last `/`.
    pub fn file_name(&self) -> &str {
        self.folder_and_name().1
    }

    /// The file's name up to its last dot, or up to the dot before that if it is gzipped.
    pub fn stem(&self) -> &str {
        let name = self.file_name().strip_suffix(".gz").unwrap_or(self.file_name());
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}
