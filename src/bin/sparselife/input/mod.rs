//! The argument PATTERN: standard input, or whatever [`Reader::load`] takes.

mod transform;

use std::io;
use std::iter;
use std::path::{Path, PathBuf};

use sparselife::format::{Loaded, Reader};
use sparselife::{Control, Grid, Pattern, Rule};

use crate::failure::{Failure, Outcome};
use crate::{numbers, terminal};
use transform::TransformArgs;

/// The help line for PATTERN, in every command that takes one.
pub(crate) const PATTERN_HELP: &str = "A file, FILE#N for one of its many patterns, - for standard input, a catalog name such as gosper-gun, \
    an apgcode, RLE such as 'bo$2bo$3o!', random:WIDTHxHEIGHT[:DENSITY[:SEED]] or soup:[SYMMETRY:]SEED";

/// One pattern, and how to read it.
#[derive(Debug, clap::Args)]
pub(crate) struct PatternArgs {
    #[arg(value_name = "PATTERN", help = PATTERN_HELP)]
    pub(crate) pattern: PathBuf,

    #[command(flatten)]
    pub(crate) options: ReadArgs,
}

/// How patterns are read, and then changed.
#[derive(Debug, clap::Args)]
pub(crate) struct ReadArgs {
    #[command(flatten)]
    pub(crate) reading: RuleAndLimitArgs,

    #[command(flatten)]
    transform: TransformArgs,
}

/// The rule and the limits under which patterns are read and run.
#[derive(Debug, clap::Args)]
pub(crate) struct RuleAndLimitArgs {
    /// Use this rule in place of the pattern's own: B36/S23, HighLife, B2-a/S12, /2/3, WireWorld, ...
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// Look for Golly's .rule files in this folder, and then beside the pattern; may be given several times
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,

    /// The memory budget of the whole command, such as 64M or 2G [default: on Linux half of the
    /// machine's or container's; elsewhere 4G, or 1G on 32 bits]
    #[arg(long, value_name = "SIZE", value_parser = numbers::size, help_heading = "Limits")]
    max_memory: Option<u64>,

    /// The most text in one pattern file, uncompressed [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = numbers::size, help_heading = "Limits")]
    pub(crate) max_text: Option<u64>,
}

/// For a command that places its patterns in a way of its own.
impl From<RuleAndLimitArgs> for ReadArgs {
    fn from(reading: RuleAndLimitArgs) -> Self {
        Self { reading, transform: TransformArgs::default() }
    }
}

#[derive(Debug)]
pub(crate) struct Input {
    pub(crate) loaded: Loaded,
    /// What to call the pattern in a picture or a table: its name, or else its file's stem.
    pub(crate) title: Option<String>,
}

impl Input {
    pub(crate) fn pattern(&self) -> &Pattern {
        self.loaded.pattern()
    }
}

impl ReadArgs {
    /// A control with the memory budget alone. A command makes one, and all its work shares it.
    pub(crate) fn budget(&self) -> Control<'static> {
        Control::new().max_memory(self.reading.max_memory)
    }

    /// Reads the pattern that `source` names, and prints its warnings. A file wins over a name.
    pub(crate) fn load(&self, source: &Path, budget: &Control<'static>) -> Outcome<Input> {
        self.accept(source, read(&self.reader(source, budget)?, source)?)
    }

    /// Reads a pattern that goes with the `main` one. It gets that one's rule without its grid, and is not transformed.
    pub(crate) fn load_beside(
        &self,
        source: &Path,
        main: &Input,
        budget: &Control<'static>,
    ) -> Outcome<Pattern> {
        let rule = main.pattern().rule().with_grid(Grid::Unbounded)?;
        let loaded = read(&self.plain_reader(budget).rule(rule), source)?;
        warn_of(source, &loaded);
        Ok(loaded.into_pattern())
    }

    /// Like [`load`](Self::load), for each of the patterns that `source` holds. They are read as they are
    /// asked for.
    pub(crate) fn load_all<'a>(
        &'a self,
        source: &'a Path,
        budget: &Control<'static>,
    ) -> impl Iterator<Item = Outcome<Input>> + Send + use<'a> {
        let patterns: Box<dyn Iterator<Item = Outcome<Loaded>> + Send> = match self.reader(source, budget) {
            Err(failure) => Box::new(iter::once(Err(failure))),
            Ok(reader) if is_standard_stream(source) => {
                let patterns = reader.read_all(io::stdin());
                Box::new(patterns.map(|loaded| loaded.map_err(|error| within("standard input", error))))
            }
            Ok(reader) => Box::new(reader.load_all(source).map(|loaded| Ok(loaded?))),
        };
        patterns.map(move |loaded| self.accept(source, loaded?))
    }

    /// Prints the warnings of a pattern that has been read, and transforms it.
    fn accept(&self, source: &Path, loaded: Loaded) -> Outcome<Input> {
        warn_of(source, &loaded);
        let title = loaded.pattern().name().map(String::from).or_else(|| title(source));
        let loaded = self.transform.apply(loaded)?;
        loaded.pattern().check_on_grid().map_err(|error| within(&describe(source), error))?;
        Ok(Input { loaded, title })
    }

    /// Whether the patterns are to be cropped, turned or shifted.
    pub(crate) fn transforms(&self) -> bool {
        self.transform.is_given()
    }

    /// The rule given by `--rule`, whose file may lie beside `source`. One that is not run is bad input, as it is in a
    /// file.
    pub(crate) fn rule(&self, source: Option<&Path>) -> Outcome<Option<Rule>> {
        let find = |text| self.plain_reader(&Control::new()).find_rule(text, source);
        self.reading.rule.as_deref().map(find).transpose().map_err(|error| within("--rule", error))
    }

    /// A reader with the limits and the folders of rules, which takes a file as it is.
    pub(crate) fn plain_reader(&self, budget: &Control<'static>) -> Reader {
        let mut reader = Reader::new().control(budget.clone());
        for folder in &self.reading.rules {
            reader = reader.rules(folder);
        }
        match self.reading.max_text {
            Some(bytes) => reader.max_text(bytes),
            None => reader,
        }
    }

    /// Fails if `--rule` is no rule for the pattern of `source`, which may itself bring the rule's file along.
    pub(crate) fn check_rule(&self, source: Option<&Path>, budget: &Control<'static>) -> Outcome {
        let Err(failure) = self.rule(source) else { return Ok(()) };
        let brings_rule = |file: &Path| match self.plain_reader(budget).open_all(file).next() {
            Some(Ok(own)) => self.finds_rule_with(own.pattern().rule()),
            _ => false,
        };
        let may_bring_rule =
            |source| is_standard_stream(source) || Reader::file_of(source).is_some_and(brings_rule);
        if source.is_some_and(may_bring_rule) { Ok(()) } else { Err(failure) }
    }

    fn finds_rule_with(&self, known: Rule) -> bool {
        let reader = Reader::new().known_rule(known);
        self.reading.rule.as_ref().is_some_and(|text| reader.find_rule(text, None).is_ok())
    }

    fn reader(&self, source: &Path, budget: &Control<'static>) -> Outcome<Reader> {
        self.check_rule(Some(source), budget)?;
        let mut reader = self.plain_reader(budget);
        if let Some(text) = &self.reading.rule {
            reader = reader.rule_named(text);
        }
        if self.transforms() {
            reader = reader.allow_cells_outside_grid();
        }
        Ok(reader)
    }
}

fn read(reader: &Reader, source: &Path) -> Outcome<Loaded> {
    if is_standard_stream(source) {
        reader.read(io::stdin().lock()).map_err(|error| within("standard input", error))
    } else {
        Ok(reader.load(source)?)
    }
}

fn warn_of(source: &Path, loaded: &Loaded) {
    for warning in loaded.warnings() {
        terminal::warn(format_args!("{}: {warning}", describe(source)));
    }
}

/// The rule for each of some `inputs` that are used together.
pub(crate) fn shared_rules(inputs: &[Input]) -> Vec<Rule> {
    let all = || inputs.iter().map(|input| &input.loaded);
    all().map(|loaded| loaded.rule_among(all())).collect()
}

/// A folder that is not there is a slip, and a rule of the same name elsewhere must not be run in place of its own.
fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// What to call an unnamed pattern: `gun` for the file `guns/gun.rle.gz`, and a code or a soup as it was
/// typed. Standard input and the cells themselves give no title.
fn title(source: &Path) -> Option<String> {
    let text = source.to_string_lossy();
    if is_standard_stream(source) {
        return None;
    } else if !source.exists() {
        return (!text.contains(['$', '!', '[', '{', '\n'])).then(|| text.into_owned());
    }
    let is_gzipped = source.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    let unzipped = if is_gzipped { Path::new(source.file_stem()?) } else { source };
    Some(unzipped.file_stem()?.to_string_lossy().into_owned())
}

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call a source in a message.
pub(crate) fn describe(source: &Path) -> String {
    if is_standard_stream(source) { "standard input".into() } else { source.display().to_string() }
}

/// `error`, with the name of its `source` before it.
fn within(source: &str, error: sparselife::Error) -> Failure {
    Failure::Message(format!("{source}: {error}"))
}
