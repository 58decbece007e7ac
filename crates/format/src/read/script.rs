//! Golly's scripts, which are recognised only so that they can be refused.

use super::text::{after_word, split_word, symbols};
use crate::error::Cause;
use std::path::Path;

/// The language that a file's name says it is a script in.
pub fn language_of(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let languages = [("lua", "Lua"), ("py", "Python")];
    let known = languages.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    known.map(|(_, language)| language)
}

/// Refuses the line with which a script gets hold of Golly.
///
/// The RLE that a script quotes is only a part of what it builds. Other source code may well hold
/// a board, and is read.
pub fn refuse(line: &str) -> Result<(), Cause> {
    const LONGEST: usize = 200;
    let imported = after_word(line, "import").or(after_word(line, "from")).unwrap_or_default();
    let module = split_word(imported).0.split(['.', ',']).next();
    if matches!(module, Some("golly" | "glife")) {
        return Err(Cause::Script("Python"));
    }
    if line.len() <= LONGEST && line.contains("golly") {
        let code: String = symbols(line).collect();
        if code.contains("=golly()") {
            return Err(Cause::Script("Lua"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{open, read};

    #[test]
    fn a_script_is_refused_even_if_it_quotes_a_pattern() {
        for (opening, language) in [
            ("-- Builds a gun.\nlocal g = golly()", "Lua"),
            ("# Builds a gun.\nimport golly as g", "Python"),
            ("from glife.base import *", "Python"),
        ] {
            let script = format!("{opening}\npart = parse(\"\"\"\nx = 3, y = 1\n3o!\n\"\"\")");
            let message = read(script.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(&format!("a {language} script")), "{message}");
        }
    }

    #[test]
    fn a_file_named_like_a_script_opens_only_if_it_holds_a_board() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("life.py");
        std::fs::write(&path, "print('hello there')").unwrap();
        assert!(open(&path).unwrap_err().to_string().contains("a Python script"));
        std::fs::write(&path, "grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]").unwrap();
        assert_eq!(open(&path).unwrap().document.world.pattern().population(), 5);
    }
}
