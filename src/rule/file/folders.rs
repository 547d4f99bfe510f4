//! Finding a rule's file by its name.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{LONGEST_RULE_FILE, Origin, defines_rule, lines, name_in};
use crate::limits::IS_BARE_WASM;
use crate::rule::notation::{fault_in, refusal, split_grid};
use crate::{Error, ErrorKind, Result, Rule};

/// Whether `name` can be that of a rule file. No such name leads out of a folder, on any system.
pub(in crate::rule) fn is_file_name(name: &str) -> bool {
    const LONGEST: usize = 250;
    let is_allowed = |symbol: char| symbol.is_alphanumeric() || "-_+.'&()[]~!^".contains(symbol);
    (1..=LONGEST).contains(&name.len()) && !name.starts_with('.') && name.chars().all(is_allowed)
}

/// Where a reader looks for the rule that a pattern names.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleSources {
    /// Rules whose files have been read already, the oldest first.
    pub(crate) known: Vec<Rule>,
    pub(crate) folders: Vec<PathBuf>,
}

impl RuleSources {
    /// Like [`Rule::find`], but a known rule comes before a file of its name.
    pub(crate) fn find(&self, text: &str) -> Result<Rule> {
        let (name, _) = split_grid(text);
        let known = self.known.iter().rfind(|rule| rule.without_grid().to_string() == name);
        match known.filter(|_| Rule::may_name_file(text)) {
            Some(&rule) => Ok(Rule { grid: Rule::grid_in(text)?, ..rule }),
            None => Rule::find(text, &self.folders),
        }
    }
}

impl Rule {
    /// Reads a rule as `parse` does, but first looks for a name such as `Langtons-Loops` as the file
    /// `Langtons-Loops.rule`, in each of `folders` in turn. A suffix for a grid may follow the name.
    ///
    /// ```no_run
    /// let loops = sparselife::Rule::find("Langtons-Loops:T400,400", ["my-rules", "/usr/share/golly/Rules"])?;
    /// assert_eq!(loops.state_count(), 8);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// Each different file stays in memory until the process ends, so that a `Rule` can be copied freely.
    ///
    /// # Errors
    ///
    /// If `text` is no rule and there is no such file; the error says where it was looked for. Also if the file cannot be
    /// read, passes a limit, or has a mistake; the error then gives its line.
    pub fn find(text: &str, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Rule> {
        let (name, _) = split_grid(text);
        if name.ends_with(".rule") && !name.contains('\n') {
            return Err(refusal(text, "expected the rule's name, without its folder and without .rule"));
        }
        if !Rule::may_name_file(text) {
            return text.parse();
        }
        let mut tried = Vec::new();
        // The `@COLORS` of files that have no transitions. They count for more than those of a later file.
        let mut colours = String::new();
        for folder in folders {
            let path = folder.as_ref().join(format!("{name}.rule"));
            if path.is_file()
                && let Some(rule) =
                    read_file(&path, name, &mut colours).map_err(|error| error.in_file(&path))?
            {
                return Ok(Rule { grid: Rule::grid_in(text)?, ..rule });
            }
            let remark = if path.is_file() { " (it has no @TABLE and no @TREE)" } else { "" };
            tried.push(format!("{}{remark}", path.display()));
        }
        text.parse().map_err(|error| not_found(text, &tried, error))
    }
}

/// The rule in a file; or if it has no transitions, `None`, and its colours are put before `colours`.
fn read_file(path: &Path, name: &str, colours: &mut String) -> Result<Option<Rule>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LONGEST_RULE_FILE as u64 + 1).read_to_end(&mut bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = lines::cleaned(&text)?;
    let sections = lines::sections(&text)?;
    let own_name = name_in(&sections)?;
    if own_name != name {
        // A pattern is saved with the name after @RULE, and would not be found by it.
        return Err(sections[0]
            .heading
            .error_at(own_name, format!("expected the file's own name, {name}, after @RULE")));
    }
    if sections.iter().any(defines_rule) {
        return Rule::from_text(&(text + colours), Origin::Named).map(Some);
    }
    let lines =
        sections.iter().filter(|section| section.title() == "@COLORS").flat_map(|section| &section.lines);
    let lines: String = lines.map(|line| format!("{}\n", line.text)).collect();
    colours.insert_str(0, &format!("@COLORS\n{lines}"));
    Ok(None)
}

/// The `error` for a text that is no rule, with the files that were `tried`.
fn not_found(text: &str, tried: &[String], error: Error) -> Error {
    let (name, _) = split_grid(text);
    if name.parse::<Rule>().is_ok() || (Rule::is_meant(name) && fault_in(name).is_some()) {
        return error;
    }
    let advice = "name a folder of rules, as with --rules";
    let files = match tried {
        _ if IS_BARE_WASM => format!("{name}.rule has not been opened"),
        [] => format!("no folder was given in which to look for {name}.rule; {advice}"),
        _ => format!("there is no rule file with transitions at {}; {advice}", tried.join(" or ")),
    };
    let reason = format!("it is no known name, and {files}");
    Error::new(ErrorKind::InvalidRule, refusal(text, &reason).to_string())
}
