//! A rule file as its sections of text.

use super::limits::{MAX_LINES, MAX_NAME_BYTES};
use crate::{Message, grouped, message};

/// How much of a file's own description is shown, in bytes.
const MAX_DESCRIPTION_BYTES: usize = 200;

/// The sections that say how states look.
const LOOKS: [&str; 3] = ["@COLORS", "@NAMES", "@ICONS"];

/// The text of a `.rule` file, cut into its sections.
#[derive(Clone, Debug)]
pub struct RuleFile {
    name: String,
    /// The first is `@RULE`, with the free text.
    sections: Vec<Section>,
}

#[derive(Clone, Debug)]
pub struct Section {
    /// Such as `@TABLE`.
    pub heading: String,
    /// Where the heading is in the file.
    pub line: usize,
    body: String,
}

impl Section {
    /// Each line with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.line + 1..).zip(self.body.lines())
    }

    /// The lines that say something, without their comments.
    pub fn statements(&self) -> impl Iterator<Item = (usize, &str)> {
        self.lines().filter_map(|(number, line)| {
            let statement = line.split('#').next().unwrap_or_default().trim_end();
            (!statement.is_empty()).then_some((number, statement))
        })
    }

    fn is_one_of(&self, headings: &[&str]) -> bool {
        let word = self.heading.split([' ', '#']).next().unwrap_or_default();
        headings.iter().any(|heading| heading.eq_ignore_ascii_case(word))
    }

    pub fn is_table(&self) -> bool {
        self.is_one_of(&["@TABLE"])
    }
}

impl RuleFile {
    /// Splits a text that starts with `@RULE`, whose lines are trimmed and have only plain spaces.
    pub fn split(text: &str, first_line: usize) -> Result<Self, Message> {
        if text.lines().nth(MAX_LINES).is_some() {
            let most = grouped(MAX_LINES as u64);
            return Err(message!("too large: a rule file may have {0} lines", most));
        }
        let mut sections: Vec<Section> = Vec::new();
        for (number, line) in (first_line..).zip(text.lines()) {
            match sections.last_mut() {
                Some(section) if !line.starts_with('@') => section.body.extend([line, "\n"]),
                _ => sections.push(Section {
                    heading: line.to_owned(),
                    line: number,
                    body: String::new(),
                }),
            }
        }
        let heading = text.lines().next().unwrap_or_default();
        let (_, name) = heading.split_once(' ').unwrap_or_default();
        let name = clean_name(name.split(" #").next().unwrap_or_default());
        if name.is_empty() || name.len() > MAX_NAME_BYTES {
            let cause =
                message!("@RULE must be followed by a name of up to {0} bytes", MAX_NAME_BYTES);
            return Err(at_line(first_line)(cause));
        }
        Ok(Self { name, sections })
    }

    /// One of Golly's older `.table` and `.tree` files, which are the body of that section alone.
    pub fn of_section(name: &str, heading: &str, body: &str) -> Result<Self, Message> {
        let mut file = Self::split(&format!("@RULE {}\n{heading}\n{body}", clean_name(name)), 0)?;
        // The two lines that were added are not in the file.
        for section in &mut file.sections {
            section.line = section.line.saturating_sub(1);
        }
        Ok(file)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rename(&mut self, name: &str) {
        self.name = clean_name(name);
    }

    /// The whole file, which splits into the same again.
    pub fn text(&self) -> String {
        let mut text = format!("@RULE {}\n{}", self.name, self.sections[0].body);
        for section in &self.sections[1..] {
            text.extend([&section.heading, "\n", &section.body]);
        }
        text.truncate(text.trim_end_matches('\n').len());
        text + "\n"
    }

    /// The table or the tree, whichever comes first. A file with neither only gives looks.
    pub(super) fn behaviour(&self) -> Option<&Section> {
        self.sections.iter().find(|section| section.is_one_of(&["@TABLE", "@TREE"]))
    }

    /// Whether it has a table or a tree, and not only looks.
    pub fn has_behaviour(&self) -> bool {
        self.behaviour().is_some()
    }

    pub(super) fn section(&self, heading: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.is_one_of(&[heading]))
    }

    /// The line in `text` of the table's or the tree's heading.
    pub(super) fn line_of_behaviour(&self) -> usize {
        let above = self.sections.iter().take_while(|it| !it.is_one_of(&["@TABLE", "@TREE"]));
        1 + above.map(|section| 1 + section.body.lines().count()).sum::<usize>()
    }

    /// The line of `@RULE`, which is not the first in a pattern file.
    pub(super) fn first_line(&self) -> usize {
        self.sections[0].line
    }

    /// The name of the file that lends its looks to this one, if it lacks any.
    pub fn shared_name(&self) -> Option<String> {
        let (prefix, last_part) = self.name.rsplit_once('-')?;
        let lacks_looks = LOOKS.iter().any(|heading| self.section(heading).is_none());
        (lacks_looks && last_part != "shared").then(|| format!("{prefix}-shared"))
    }

    /// Takes the colours, names and icons that it lacks from another file.
    pub fn borrow_looks(&mut self, lender: &Self) {
        for heading in LOOKS {
            if self.section(heading).is_none() {
                self.sections.extend(lender.section(heading).cloned());
            }
        }
    }

    /// Takes all the colours, names and icons that another file has.
    pub fn override_looks(&mut self, other: &Self) {
        for heading in LOOKS.into_iter().filter(|heading| other.section(heading).is_some()) {
            self.sections.retain(|section| !section.is_one_of(&[heading]));
        }
        self.borrow_looks(other);
    }

    /// The first paragraph of the free text, or as many of its sentences as are brief enough.
    pub(super) fn description(&self) -> Option<String> {
        let lines = self.sections[0].body.lines().map(|line| line.trim_start_matches('#'));
        let has_words = |line: &&str| line.contains(char::is_alphabetic);
        let paragraph = lines.skip_while(|line| !has_words(line)).take_while(has_words);
        let words: Vec<&str> =
            paragraph.flat_map(str::split_whitespace).take(MAX_DESCRIPTION_BYTES).collect();
        let text = words.join(" ");
        if text.len() <= MAX_DESCRIPTION_BYTES {
            return Some(text).filter(|text| !text.is_empty());
        }
        let opening = &text[..text.floor_char_boundary(MAX_DESCRIPTION_BYTES)];
        Some(match opening.rfind(". ") {
            Some(stop) if stop > MAX_DESCRIPTION_BYTES / 4 => opening[..=stop].to_owned(),
            _ => format!("{}…", opening.rsplit_once(' ').map_or(opening, |(words, _)| words)),
        })
    }
}

/// A name that is safe as a file's name in any folder, and in a pattern's header.
pub fn clean_name(name: &str) -> String {
    let is_awkward = |c: char| c.is_whitespace() || c.is_control() || "/\\:*?\"<>|=`~[".contains(c);
    name.trim().trim_end_matches([',', ';']).replace(is_awkward, "_")
}

pub fn at_line(number: usize) -> impl Fn(Message) -> Message {
    move |cause| message!("line {0}: {1}", number, cause)
}

/// The start of some text that is at fault.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text[..text.floor_char_boundary(40)].trim())
}

pub fn state_count(text: &str) -> Result<u16, Message> {
    match leading_digits(text).parse() {
        Ok(states @ 2..=256) => Ok(states),
        _ => Err(message!("a rule has from 2 to 256 states, not {0}", quoted(text))),
    }
}

/// Golly reads a number up to the first other character, and so forgives what follows.
pub fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}
