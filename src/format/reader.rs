//! Reading a pattern from a stream or a file, within limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Loaded;
use super::kind::DEFAULT_MAX_TEXT;
use super::lookup::{self, Named};
use super::naming::Choice;
use super::parser::Parser;
use super::source::{Source, too_much_text};
use super::stream::Stream;
use crate::bounded::Board;
use crate::rule::RuleSources;
use crate::{Control, Error, ErrorKind, Result, Rule};

/// Reads patterns in any [`Format`](super::Format), gzipped or not, and tells the format from the content.
///
/// ```
/// use sparselife::format::{Reader, Warning};
///
/// let reader = Reader::new().max_text(1 << 20);
/// let loaded = reader.read("3o!\n2o$2o!".as_bytes())?;
/// assert_eq!(loaded.pattern().population(), 3);
/// assert_eq!(loaded.warnings(), [Warning::MorePatterns(2)]);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    parser: Parser,
}

impl Default for Reader {
    fn default() -> Self {
        let control = Control::new();
        Self {
            parser: Parser {
                max_text: DEFAULT_MAX_TEXT,
                control,
                rule: Choice::Own,
                rule_sources: RuleSources::default(),
                allows_cells_outside_grid: false,
            },
        }
    }
}

impl Reader {
    /// A reader with the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most bytes of text to read, after decompression. The default is 1 GiB.
    #[must_use]
    pub fn max_text(self, bytes: u64) -> Self {
        Self { parser: Parser { max_text: bytes, ..self.parser } }
    }

    /// The most bytes of memory that one pattern may take while it is read, with its comments. The
    /// default is that of a [universe](crate::UniverseBuilder::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { parser: Parser { control: self.parser.control.max_memory_each(bytes), ..self.parser } }
    }

    /// Heeds the time limit and the token of `control`. Its memory budget, if it has one, takes the
    /// place of [`max_memory`](Self::max_memory), and a pattern counts against it until it is dropped.
    ///
    /// ```
    /// use sparselife::{CancelToken, Control, ErrorKind, format::Reader};
    ///
    /// let token = CancelToken::new();
    /// let reader = Reader::new().control(Control::new().cancel_token(&token));
    /// token.cancel();
    /// assert_eq!(reader.read("3o!".as_bytes()).unwrap_err().kind(), ErrorKind::Cancelled);
    /// ```
    #[must_use]
    pub fn control(self, control: Control<'static>) -> Self {
        Self { parser: Parser { control: control.or_memory_of(&self.parser.control), ..self.parser } }
    }

    /// Reads every file as if it named this rule. Its own rule may then be one that is not supported.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { parser: Parser { rule: Choice::Rule(rule), ..self.parser } }
    }

    /// Like [`rule`](Self::rule), for the text of a rule. A rule file is looked for just as the pattern's own would be. So
    /// this can put a rule that comes inside the pattern on another grid.
    ///
    /// ```
    /// let file = "x = 1, y = 1, rule = Stays\nB!\n@RULE Stays\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none";
    /// let loaded = sparselife::format::Reader::new().rule_named("Stays:T9,9").load(file)?;
    /// assert_eq!(loaded.pattern().rule().to_string(), "Stays:T9,9");
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    #[must_use]
    pub fn rule_named(mut self, text: impl Into<String>) -> Self {
        self.parser.rule = Choice::of_text(text.into());
        self
    }

    /// Looks in `folder` for the [file](Rule::find) of a rule that a pattern names. It comes after the folders that were
    /// given before, and before the pattern file's own. A rule file that follows the cells of RLE comes before them all.
    #[must_use]
    pub fn rules(mut self, folder: impl Into<PathBuf>) -> Self {
        self.parser.rule_sources.folders.push(folder.into());
        self
    }

    /// Lets patterns name `rule`, whose file is in no folder. It comes before the [folders](Self::rules).
    ///
    /// ```
    /// let file = "@RULE Stays\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2";
    /// let reader = sparselife::format::Reader::new().known_rule(file.parse()?);
    /// assert_eq!(reader.load("x = 1, y = 1, rule = Stays\nB!")?.pattern().rule().state_count(), 3);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    #[must_use]
    pub fn known_rule(mut self, rule: Rule) -> Self {
        self.parser.rule_sources.known.push(rule);
        self
    }

    /// The rule that `text` would name in the file at `pattern`, or in text that comes from no file. The file is not
    /// read, so a rule inside it is not found.
    ///
    /// # Errors
    ///
    /// As for [`Rule::find`].
    pub fn find_rule(&self, text: &str, pattern: Option<&Path>) -> Result<Rule> {
        let reader = pattern.and_then(Self::file_of).map_or_else(|| self.clone(), |path| self.beside(path));
        reader.parser.rule_sources.find(text)
    }

    /// The file that [`load`](Self::load) would read for `source`, if there is one: `guns.rle` for `guns.rle#2`.
    pub fn file_of(source: &Path) -> Option<&Path> {
        match Named::of(source) {
            Named::File(path) | Named::Part(path, _) => Some(path).filter(|path| path.is_file()),
            _ => None,
        }
    }

    /// Reads pattern `number` of the file at `path`.
    fn open_part(&self, path: &Path, number: usize) -> Result<Loaded> {
        let mut count = 0;
        let mut last_error = None;
        for loaded in self.open_all(path) {
            count += 1;
            if count == number {
                return Ok(Loaded { left_out: Some("its other patterns"), ..loaded? });
            }
            last_error = loaded.err();
        }
        // After an error the rest of the file may not have been read.
        let message = format!("there is no pattern #{number}; the file has #1 to #{count}");
        Err(last_error.unwrap_or_else(|| Error::new(ErrorKind::InvalidArgument, message).in_file(path)))
    }

    /// A reader that also looks for rules beside the file at `path`.
    fn beside(&self, path: &Path) -> Self {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        self.clone().rules(folder.unwrap_or(Path::new(".")))
    }

    /// Takes live cells outside the rule's bounded grid, which are otherwise an error. Crop or move such a pattern
    /// before you run it.
    #[must_use]
    pub fn allow_cells_outside_grid(self) -> Self {
        Self { parser: Parser { allows_cells_outside_grid: true, ..self.parser } }
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, and as for [`read`](Self::read). The error names the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        let read = |path: &Path| {
            let file = File::open(path)?;
            if file.metadata().is_ok_and(|about| about.is_file() && about.len() > self.parser.max_text) {
                return Err(too_much_text(self.parser.max_text));
            }
            self.beside(path).read(file)
        };
        read(path.as_ref()).map_err(|error| error.or_in_file(path.as_ref()))
    }

    /// Reads one pattern from `input`, which needs no buffer of its own.
    ///
    /// # Errors
    ///
    /// If the text is no pattern, names a rule that is not supported, is cut short, passes a limit or has cells
    /// outside [the plane](crate::Rect::PLANE) or its grid; or if reading fails. The error gives the line and column.
    /// A second pattern gives a [warning](super::Warning::MorePatterns), or after a board or an apgcode an error.
    pub fn read(&self, input: impl Read) -> Result<Loaded> {
        let source: &mut Source<'_> = &mut self.parser.source(input)?;
        self.parser.read_only(source).map_err(|error| source.locate(error))
    }

    /// Reads the patterns of the file at `path`, as [`read_all`](Self::read_all) does.
    ///
    /// ```no_run
    /// for loaded in sparselife::format::Reader::new().open_all("soups.rle.gz") {
    ///     println!("{}", loaded?.pattern().population());
    /// }
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// A file that cannot be opened gives one error. Every error names the file.
    pub fn open_all<P: AsRef<Path>>(&self, path: P) -> impl Iterator<Item = Result<Loaded>> + use<P> {
        let path = path.as_ref().to_owned();
        let source = File::open(&path).map_err(Error::from);
        let source = source.and_then(|file| self.parser.source(file));
        Stream::new(self.beside(&path).parser, source)
            .map(move |loaded| loaded.map_err(|error| error.or_in_file(&path)))
    }

    /// Reads one pattern after another from `input`, each when it is asked for: RLE with or without
    /// headers, apgcodes, nested arrays and so on. The limits hold for each pattern by itself, so a
    /// stream may be endless.
    ///
    /// ```
    /// use sparselife::format::Reader;
    ///
    /// let text = "3o!\nx = 2, y = 2\n2o$2o!\nxq4_153\n";
    /// let patterns = Reader::new().read_all(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
    /// assert!(patterns.iter().map(|loaded| loaded.pattern().population()).eq([3, 4, 5]));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// Errors are as for [`read`](Self::read), with the line in the whole stream; so a text with no
    /// pattern gives one. After bad RLE or a bad apgcode the next pattern is read. Any other error is
    /// the last item.
    pub fn read_all<R: Read>(&self, input: R) -> impl Iterator<Item = Result<Loaded>> + use<R> {
        Stream::new(self.parser.clone(), self.parser.source(input))
    }

    /// Reads the pattern that `source` names, as the command line does with its PATTERN. A file of that
    /// name wins over all the rest.
    ///
    /// | `source` | Pattern |
    /// |---|---|
    /// | `guns/p46.rle` | The file, in any format |
    /// | `guns.rle#2` | The second pattern of a file that has many |
    /// | `gosper-gun` | One of the [`catalog`](crate::catalog) |
    /// | `xq4_153` | An apgcode |
    /// | `bo$2bo$3o!`, `[[0,1],[1,1]]` | The text itself, if it has a `$`, a `!`, several lines, or brackets round it |
    /// | `random:200x100`, `random:200x100:0.3:7` | A [`Pattern::soup`](crate::Pattern::soup) of that width and height. The density is 0.5 and the seed 0 unless they follow. |
    /// | `soup:SEED`, `soup:SYMMETRY:SEED` | A soup of a search, with the feature `search` |
    ///
    /// ```
    /// let reader = sparselife::format::Reader::new();
    /// assert_eq!(reader.load("glider")?.pattern(), reader.load("bo$2bo$3o!")?.pattern());
    /// assert_eq!(reader.load("random:20x10:1")?.pattern().population(), 200);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `source` is none of these, and as for [`open`](Self::open).
    pub fn load(&self, source: impl AsRef<Path>) -> Result<Loaded> {
        let loaded = match Named::of(source.as_ref()) {
            Named::File(path) => return self.open(path),
            Named::Part(path, number) => return self.open_part(path, number),
            Named::Text(text) => self.read(text.as_bytes()).map_err(|error| lookup::explain(text, error)),
            Named::Catalog(name) => self.parser.read_built_in(name),
            Named::Random(text) => {
                let (area, pattern) = lookup::random(text, &self.parser.control)?;
                self.parser.accept(&pattern, Some(area))
            }
            Named::Soup(text) => self.parser.accept(&lookup::soup(text, self.parser.chosen_rule())?, None),
        };
        loaded.map(Loaded::without_file)
    }

    /// Like [`load`](Self::load), but gives every pattern of a file or a text that has many, as
    /// [`read_all`](Self::read_all) does.
    ///
    /// ```
    /// let reader = sparselife::format::Reader::new();
    /// assert_eq!(reader.load_all("3o! 2o$2o!").count(), 2);
    /// assert_eq!(reader.load_all("acorn").count(), 1);
    /// ```
    pub fn load_all<P: AsRef<Path>>(&self, source: P) -> impl Iterator<Item = Result<Loaded>> + use<P> {
        let patterns: Box<dyn Iterator<Item = Result<Loaded>> + Send + Sync> =
            match Named::of(source.as_ref()) {
                Named::File(path) => Box::new(self.open_all(path.to_owned())),
                Named::Text(text) => {
                    let text = text.to_owned();
                    let patterns = self.read_all(io::Cursor::new(text.clone()));
                    Box::new(
                        patterns.map(move |loaded| loaded.map_err(|error| lookup::explain(&text, error))),
                    )
                }
                _ => Box::new(std::iter::once(self.load(&source))),
            };
        patterns
    }

    /// Takes `board` as if it had been read from nested arrays: under the reader's rule, and centred on that
    /// rule's grid if it does not fit where it is.
    ///
    /// # Errors
    ///
    /// If a live cell lies outside the grid even then, or the cells do not fit the memory budget.
    pub fn read_board(&self, board: &Board) -> Result<Loaded> {
        let cells = board.to_pattern_within(&self.parser.control.budget())?;
        self.parser.accept(&cells, Some(board.rect())).map(Loaded::without_file)
    }
}
