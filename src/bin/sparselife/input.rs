//! The argument PATTERN: a file, standard input, a catalog name or an apgcode.

use std::io::{self, ErrorKind};
use std::iter;
use std::path::{Path, PathBuf};

use sparselife::format::{Loaded, Reader};
use sparselife::{Control, Pattern, Rect, Rule, catalog};

use crate::failure::{Failure, Outcome};
use crate::{numbers, terminal};

/// One pattern, and how to read it.
#[derive(Debug, clap::Args)]
pub(crate) struct PatternArgs {
    /// A file, - for standard input, a catalog name such as gosper-gun, or an apgcode
    #[arg(value_name = "PATTERN")]
    pub(crate) pattern: PathBuf,

    #[command(flatten)]
    pub(crate) options: ReadArgs,
}

impl PatternArgs {
    /// Reads the pattern, and prints its warnings.
    pub(crate) fn load(&self, budget: &Control<'static>) -> Outcome<Pattern> {
        Ok(self.options.load(&self.pattern, budget)?.pattern)
    }
}

/// The rule and the limits under which patterns are read and run.
#[derive(Debug, clap::Args)]
pub(crate) struct ReadArgs {
    /// Use this rule in place of the pattern's own: B36/S23, HighLife, B2-a/S12, ...
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// The memory budget of the whole command, such as 64M or 2G [default: on Linux half of the
    /// machine's or container's; elsewhere 4G, or 1G on 32 bits]
    #[arg(long, value_name = "SIZE", value_parser = numbers::size, help_heading = "Limits")]
    max_memory: Option<u64>,

    /// The most text in one pattern file, uncompressed [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = numbers::size, help_heading = "Limits")]
    pub(crate) max_text: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct Input {
    pub(crate) pattern: Pattern,
    /// The whole board, if the input was nested arrays.
    pub(crate) board: Option<Rect>,
    /// What to call the pattern in a picture or a table: its name, or else its file's stem.
    pub(crate) title: Option<String>,
}

impl ReadArgs {
    /// A control with the memory budget alone. A command makes one, and all its work shares it.
    pub(crate) fn budget(&self) -> Control<'static> {
        Control::new().max_memory(self.max_memory)
    }

    /// Reads the pattern that `source` names, and prints its warnings. A file wins over a name.
    pub(crate) fn load(&self, source: &Path, budget: &Control<'static>) -> Outcome<Input> {
        let reader = self.reader(budget)?;
        let loaded = if is_standard_stream(source) {
            reader.read(io::stdin().lock()).map_err(|error| within("standard input", error))?
        } else if let Some(name) = as_name(source) {
            read_named(&reader, name)?
        } else {
            reader.open(source)?
        };
        Ok(accept(source, loaded))
    }

    /// Like [`load`](Self::load), for each of the patterns that `source` holds. They are read as they are
    /// asked for.
    pub(crate) fn load_all<'a>(
        &'a self,
        source: &'a Path,
        budget: &Control<'static>,
    ) -> impl Iterator<Item = Outcome<Input>> + Send + use<'a> {
        let patterns: Box<dyn Iterator<Item = Outcome<Loaded>> + Send> = match self.reader(budget) {
            Err(failure) => Box::new(iter::once(Err(failure))),
            Ok(reader) if is_standard_stream(source) => {
                let patterns = reader.read_all(io::stdin());
                Box::new(patterns.map(|loaded| loaded.map_err(|error| within("standard input", error))))
            }
            Ok(reader) => match as_name(source) {
                Some(name) => Box::new(iter::once(read_named(&reader, name))),
                None => Box::new(reader.open_all(source).map(|loaded| Ok(loaded?))),
            },
        };
        patterns.map(move |loaded| Ok(accept(source, loaded?)))
    }

    /// The rule given by `--rule`. One that is not run is bad input, as it is in a file.
    pub(crate) fn rule(&self) -> Outcome<Option<Rule>> {
        self.rule.as_deref().map(str::parse).transpose().map_err(|error| within("--rule", error))
    }

    fn reader(&self, budget: &Control<'static>) -> Outcome<Reader> {
        let mut reader = Reader::new().control(budget.clone());
        if let Some(rule) = self.rule()? {
            reader = reader.rule(rule);
        }
        if let Some(bytes) = self.max_text {
            reader = reader.max_text(bytes);
        }
        Ok(reader)
    }
}

/// Prints the warnings of a pattern that has been read.
fn accept(source: &Path, loaded: Loaded) -> Input {
    for warning in loaded.warnings() {
        terminal::warn(format_args!("{}: {warning}", describe(source)));
    }
    let title = loaded.pattern().name().map(String::from).or_else(|| stem(source));
    Input { board: loaded.board(), pattern: loaded.into_pattern(), title }
}

/// The name of a file without its folder and its endings: `gun` for `guns/gun.rle.gz`.
fn stem(source: &Path) -> Option<String> {
    if is_standard_stream(source) {
        return None;
    }
    let is_gzipped = source.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    let unzipped = if is_gzipped { Path::new(source.file_stem()?) } else { source };
    Some(unzipped.file_stem()?.to_string_lossy().into_owned())
}

/// A catalog pattern goes through the reader too, so that `--rule` treats it as it does a file.
fn read_named(reader: &Reader, name: &str) -> Outcome<Loaded> {
    let text = if is_apgcode(name) {
        name.to_owned()
    } else {
        let no_file = |error| Failure::Message(format!("{name}: no such file, and an {error}"));
        catalog::get(name).map_err(no_file)?.to_rle()?
    };
    reader.read(text.as_bytes()).map_err(|error| within(name, error))
}

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call a source in a message.
pub(crate) fn describe(source: &Path) -> String {
    if is_standard_stream(source) { "standard input".into() } else { source.display().to_string() }
}

/// `source` as a catalog name or an apgcode, if it could be one and no file has that name.
fn as_name(source: &Path) -> Option<&str> {
    let name = source.to_str().filter(|name| !name.contains(['.', '/', '\\']))?;
    let is_free = match source.metadata() {
        Ok(found) => found.is_dir() && (is_apgcode(name) || catalog::get(name).is_ok()),
        // An apgcode may be longer than a file's name can be.
        Err(cause) => matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename),
    };
    is_free.then_some(name)
}

/// Whether `name` starts like an apgcode: `xs`, `xp` or `xq`, a number, and `_`.
fn is_apgcode(name: &str) -> bool {
    let Some((prefix, _)) = name.split_once('_') else { return false };
    let Some(digits) = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind)) else {
        return false;
    };
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// `error`, with the name of its `source` before it.
fn within(source: &str, error: sparselife::Error) -> Failure {
    Failure::Message(format!("{source}: {error}"))
}
