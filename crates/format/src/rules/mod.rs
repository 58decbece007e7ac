//! Rule files on their way in and out: within a pattern's text, and in the folders that hold them.

pub(super) mod blocks;

use blocks::{RULE_EXTENSIONS, is_rule_path, read_rule_file, too_large};
use lifeforms_core::rule::table::limits::{MAX_BYTES, MAX_NAME_BYTES};
use lifeforms_core::rule::table::{RuleFile, clean_name};
use lifeforms_core::{
    Cancel, FileError, Message, Rule, RuleError, Topology, Worded, message, parse_grid_for,
    split_rule_and_grid,
};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the config folder keeps the rules that have been installed.
pub const RULES_FOLDER: &str = "rules";

/// Where to look for rule files, in the order of these fields.
///
/// A built-in rule comes before them all. A game's name and a supplied rule come before Golly.
#[derive(Clone, Debug, Default)]
pub struct RulePlaces {
    /// Those in the pattern file, and then those in its bundle.
    given: Vec<Arc<Found>>,
    /// The pattern file's own folder.
    beside: Option<PathBuf>,
    config: Option<PathBuf>,
    folders: Vec<PathBuf>,
    golly_parents: Vec<PathBuf>,
    gives_outlines: bool,
    cancel: Cancel,
}

#[derive(Clone, Debug)]
struct Found {
    file: RuleFile,
    /// `None` within a pattern file.
    path: Option<PathBuf>,
}

impl Found {
    fn open(path: PathBuf) -> Result<Self, Message> {
        let read = || {
            let metadata = path.metadata().map_err(|error| error.message())?;
            if !metadata.is_file() {
                return Err(message!("not a rule file: it is a folder or a device"));
            }
            if metadata.len() > MAX_BYTES as u64 {
                return Err(too_large());
            }
            read_rule_file(&path, &std::fs::read(&path).map_err(|error| error.message())?)
        };
        let file = read().map_err(|cause| FileError::new(&path, cause).message())?;
        Ok(Self { file, path: Some(path) })
    }

    fn is_called(&self, name: &str) -> bool {
        let stem = self.path.as_deref().and_then(Path::file_stem);
        self.file.name() == name || stem.is_some_and(|stem| stem == name)
    }

    fn blame(&self, cause: Message) -> Message {
        match &self.path {
            Some(path) => FileError::new(path, cause).message(),
            None => message!("its rule is faulty: {0}", cause),
        }
    }
}

impl RulePlaces {
    /// Only the rules that have been installed in a config folder.
    pub fn in_config(config: &Path) -> Self {
        Self { config: Some(config.to_owned()), ..Self::default() }
    }

    /// The installed rules, and those of any Golly on this machine.
    pub fn on_this_machine(config: &Path) -> Self {
        Self { golly_parents: golly_parents(), ..Self::in_config(config) }
    }

    /// The same, but also looking in these folders.
    pub fn with_folders(self, folders: &[PathBuf]) -> Self {
        Self { folders: folders.to_vec(), ..self }
    }

    /// The same, but also looking in the folder of a file.
    pub fn beside(self, pattern_file: &Path) -> Self {
        Self { beside: pattern_file.parent().map(Path::to_owned), ..self }
    }

    /// Lets the compiling of a rule file be stopped, which then gives an error.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// For listing patterns that will not be run. See `RuleFile::outline`.
    pub fn giving_outlines(self) -> Self {
        Self { gives_outlines: true, ..self }
    }

    /// Adds a rule file that comes before all so far, such as a bundle's. `path` only names it.
    pub fn add(&mut self, file: RuleFile, path: Option<&Path>) {
        self.given.insert(0, Arc::new(Found { file, path: path.map(Path::to_owned) }));
    }

    /// Adds the rule file at a path, and gives its name.
    pub fn add_path(&mut self, path: &Path) -> Result<String, Message> {
        let mut file = Found::open(path.to_owned())?.file;
        self.clone().beside(path).lend_shared_looks(&mut file);
        let name = file.name().to_owned();
        self.add(file, Some(path));
        Ok(name)
    }

    /// The same, but the name of a rule that is in use means that rule, wherever it came from.
    pub fn knowing(mut self, rule: &Rule) -> Self {
        if let Some(Ok(file)) = rule.definition().file_text().map(|it| RuleFile::split(it, 1)) {
            self.add(file, None);
        }
        self
    }

    /// Reads what a user types: a rule, its name or its file's path, perhaps with a grid.
    pub fn rule_and_grid(&self, text: &str) -> Result<(Rule, Option<Topology>), Message> {
        let (found, grid) = match split_rule_path(text) {
            Some((path, grid)) => {
                let mut places = self.clone();
                let name = places.add_path(path)?;
                (places.find_file(&name), grid)
            }
            None => {
                let (name, grid) = split_rule_and_grid(text);
                (self.find(name), grid)
            }
        };
        let rule = found.map_err(|error| error.message())?;
        Ok((rule.clone(), parse_grid_for(&rule, grid)?))
    }

    /// The rule that a name or a rule string stands for.
    pub fn find(&self, name: &str) -> Result<Rule, RuleError> {
        Rule::built_in(name).map_or_else(|| self.find_file(name.trim()), Ok)
    }

    fn find_file(&self, name: &str) -> Result<Rule, RuleError> {
        let known = name.parse::<Rule>();
        let mut only_looks: Option<RuleFile> = None;
        for found in self.files_called(name, known.is_ok()) {
            let mut found = found.map_err(RuleError::faulty_file)?;
            found.file.rename(name);
            if !found.file.has_behaviour() {
                only_looks.get_or_insert(found.file);
                continue;
            }
            if let Some(looks) = &only_looks {
                found.file.override_looks(looks);
            }
            self.lend_shared_looks(&mut found.file);
            let rule = if self.gives_outlines {
                found.file.outline()
            } else {
                found.file.rule_unless_cancelled(&self.cancel)
            };
            return rule.map_err(|cause| RuleError::faulty_file(found.blame(cause)));
        }
        match (known, only_looks) {
            (Ok(rule), Some(looks)) if !self.gives_outlines => Ok(looks.restyle(&rule)),
            (Ok(rule), _) => Ok(rule),
            (Err(error), Some(_)) => Err(error.lacking_file(message!(
                "the file {0}.rule has no @TABLE or @TREE",
                clean_name(name)
            ))),
            (Err(error), None) => Err(error.lacking_file(self.where_to_put(name))),
        }
    }

    /// Gives a file the looks that it lacks from its `-shared` file, if that can be read.
    pub fn lend_shared_looks(&self, file: &mut RuleFile) {
        if let Some(name) = file.shared_name()
            && let Some(Ok(shared)) = self.files_called(&name, false).next()
        {
            file.borrow_looks(&shared.file);
        }
    }

    /// Each is read only when it is asked for.
    fn files_called(
        &self,
        name: &str,
        is_known: bool,
    ) -> impl Iterator<Item = Result<Found, Message>> {
        let clean = clean_name(name);
        // Neither has a separator or a drive, so neither can lead out of a folder.
        let mut file_names = vec![name.replace(['/', '\\', ':'], "_"), clean.clone()];
        file_names.dedup();
        file_names.retain(|name| (1..=MAX_NAME_BYTES).contains(&name.len()));
        let given = self.given.iter().filter(move |found| found.is_called(&clean));
        let golly = (!is_known).then(|| self.golly_folders()).into_iter().flatten();
        let paths = self.own_folders(is_known).into_iter().chain(golly).flat_map(move |folder| {
            let paths = RULE_EXTENSIONS.iter().filter_map(|extension| {
                let mut paths =
                    file_names.iter().map(|it| folder.join(format!("{it}.{extension}")));
                paths.find(|path| path.is_file())
            });
            Vec::from_iter(paths)
        });
        given.map(|found| Ok(Found::clone(found))).chain(paths.map(Found::open))
    }

    fn own_folders(&self, is_known: bool) -> Vec<PathBuf> {
        let config = self.config.as_deref();
        let is_stored =
            self.beside.as_ref().zip(config).is_some_and(|(it, all)| it.starts_with(all));
        // A favourite in a known game must not change when a namesake of that game is installed.
        if is_stored && is_known {
            return Vec::new();
        }
        let installed = config.map(|config| config.join(RULES_FOLDER));
        self.beside.iter().chain(&installed).chain(&self.folders).cloned().collect()
    }

    fn golly_folders(&self) -> impl Iterator<Item = PathBuf> {
        let above = self.beside.as_deref().and_then(golly_folder_above);
        above.into_iter().chain(golly_folders_in(&self.golly_parents).map(|it| it.join("Rules")))
    }

    fn where_to_put(&self, name: &str) -> Message {
        let file = clean_name(&name[..name.floor_char_boundary(MAX_NAME_BYTES)]);
        match &self.config {
            Some(config) => {
                let folder = config.join(RULES_FOLDER).display().to_string();
                message!("put {0}.rule beside the pattern, or in {1}", file, folder)
            }
            None => message!("add the text of {0}.rule below the pattern", file),
        }
    }
}

/// The path and the grid in a text like `rules/Codd.rule:T100,100`, if it names a rule file.
pub fn split_rule_path(text: &str) -> Option<(&Path, Option<&str>)> {
    let text = text.trim();
    let is_path = |text: &str| is_rule_path(Path::new(text));
    if is_path(text) {
        return Some((Path::new(text), None));
    }
    let (path, grid) = text.rsplit_once(':')?;
    is_path(path).then_some((Path::new(path), Some(grid)))
}

/// The folders of any Golly on this machine: the user's own first, and then the latest version.
pub fn golly_folders() -> impl Iterator<Item = PathBuf> {
    Vec::from_iter(golly_folders_in(&golly_parents())).into_iter()
}

/// The folders that a folder of Golly's may lie in. Those with the user's own rules come first.
fn golly_parents() -> Vec<PathBuf> {
    let mut parents = Vec::new();
    if let Some(user) = directories::BaseDirs::new() {
        // Golly's user folder is ~/.golly on Linux, and Golly in the data folder elsewhere.
        let home = user.home_dir();
        parents.extend([home.to_owned(), user.data_dir().to_owned(), home.join("Applications")]);
    }
    if cfg!(windows) {
        let variables = ["ProgramFiles", "ProgramFiles(x86)"];
        parents.extend(variables.into_iter().filter_map(std::env::var_os).map(PathBuf::from));
    } else {
        let system = ["/Applications", "/usr/local/share", "/usr/share", "/opt"];
        parents.extend(system.map(PathBuf::from));
    }
    parents
}

/// Golly is often just unpacked, into a folder with a name like `golly-4.3-win-64bit`.
fn golly_folders_in(parents: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    parents.iter().flat_map(|parent| {
        let entries = parent.read_dir().into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = entries
            .filter(|entry| {
                let name = entry.file_name().to_string_lossy().to_lowercase();
                name == ".golly" || name.starts_with("golly")
            })
            .map(|entry| entry.path())
            .collect();
        // That puts the user's folder first, and then the latest version.
        folders.sort_by(|a, b| b.cmp(a));
        folders.sort_by_key(|folder| !folder.ends_with(".golly"));
        folders
    })
}

/// The rules of the Golly whose collection a folder of patterns is part of, wherever that lies.
fn golly_folder_above(folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder.join(".")).ok()?;
    let collection = folder.ancestors().find(|above| above.ends_with("Patterns"))?;
    Some(collection.with_file_name("Rules"))
}

#[cfg(test)]
mod tests;
