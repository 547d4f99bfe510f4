//! Reading a pattern from a stream or a file, within limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::detect::{Form, detect};
use super::draft::Draft;
use super::source::{self, Source, Window, too_much_text};
use super::stream::Stream;
use super::{
    DEFAULT_MAX_TEXT, Format, Loaded, Warning, apgcode, life, macrocell, mcell, plaintext, rle, typed,
};
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::{Control, Error, Pattern, Rect, Result, Rule};

/// Reads patterns in any [`Format`], gzipped or not, and tells the format from the content.
///
/// ```
/// use sparselife::format::{Reader, Warning};
///
/// let reader = Reader::new().max_text(1 << 20).max_memory(16 << 20);
/// let loaded = reader.read("3o!\n2o$2o!".as_bytes())?;
/// assert_eq!(loaded.pattern().population(), 3);
/// assert_eq!(loaded.warnings(), [Warning::MorePatterns(2)]);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    max_text: u64,
    max_memory: Option<u64>,
    pub(super) control: Control<'static>,
    pub(crate) rule: Option<Rule>,
    allows_cells_outside_grid: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            max_text: DEFAULT_MAX_TEXT,
            max_memory: None,
            control: Control::new(),
            rule: None,
            allows_cells_outside_grid: false,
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
        Self { max_text: bytes, ..self }
    }

    /// The most bytes of memory that one pattern may take while it is read, with its comments. The
    /// default is that of a [universe](crate::UniverseBuilder::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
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
        Self { control, ..self }
    }

    /// Reads every file as if it named this rule. Its own rule may then be one that is not supported.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Takes live cells outside the rule's bounded grid, which are otherwise an error. Crop or move such a pattern
    /// before you run it.
    #[must_use]
    pub fn allow_cells_outside_grid(self) -> Self {
        Self { allows_cells_outside_grid: true, ..self }
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, and as for [`read`](Self::read). The error names the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        let read = |path| {
            let file = File::open(path)?;
            if file.metadata().is_ok_and(|about| about.is_file() && about.len() > self.max_text) {
                return Err(too_much_text(self.max_text));
            }
            self.read(file)
        };
        read(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads one pattern from `input`, which needs no buffer of its own.
    ///
    /// # Errors
    ///
    /// If the text is no pattern, names a rule that is not supported, is cut short, passes a limit or has cells
    /// outside [the plane](Rect::PLANE) or its grid; or if reading fails. The error gives the line and column.
    /// A second pattern gives a [warning](Warning::MorePatterns), or after a board or an apgcode an error.
    pub fn read(&self, input: impl Read) -> Result<Loaded> {
        let source: &mut Source<'_> = &mut self.source(input)?;
        let read = |source: &mut Source<'_>| {
            let form = detect(source)?;
            let mut loaded = self.read_one(form, source)?;
            loaded.warnings.extend(check_end(form, source)?);
            source.finish()?;
            source.check_length()?;
            Ok(loaded)
        };
        read(source).map_err(|error| source.locate(error))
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
        let source = source.and_then(|file| self.source(file));
        Stream::new(self.clone(), source).map(move |loaded| loaded.map_err(|error| error.in_file(&path)))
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
        Stream::new(self.clone(), self.source(input))
    }

    /// Reads a pattern, and stops where another could start.
    pub(super) fn read_one(&self, form: Form, source: &mut Source<'_>) -> Result<Loaded> {
        let budget = self.budget();
        let mut draft = self.draft(&budget);
        let (format, tree) = parse(form, source, &mut draft)?;
        source.check_length()?;
        draft.finish(tree, format)
    }

    /// Reads RLE whose position nobody has chosen, so that it may be moved to fit a bounded grid.
    pub(crate) fn read_unplaced(&self, text: &str) -> Result<Loaded> {
        let source: &mut Source<'_> = &mut self.source(text.as_bytes())?;
        let budget = self.budget();
        let mut draft = self.draft(&budget);
        draft.is_unplaced = true;
        let tree = rle::read(source, &mut draft)?;
        source.check_length()?;
        draft.finish(tree, Format::Rle)
    }

    /// Treats the cells of `pattern`, which may fill a `board`, as if they had been read.
    pub(crate) fn accept(&self, pattern: &Pattern, board: Option<Rect>) -> Result<Loaded> {
        let budget = self.budget();
        let mut draft = self.draft(&budget);
        draft.board = board;
        draft.finish(pattern.tree().clone(), Format::Rle)
    }

    fn source<R: Read>(&self, input: R) -> Result<Window<impl Read + use<R>>> {
        source::open(input, self.max_text, &self.control, &self.budget())
    }

    fn draft<'a>(&'a self, budget: &'a Budget) -> Draft<'a> {
        let mut draft = Draft::new(budget, &self.control, self.rule);
        draft.allows_cells_outside_grid = self.allows_cells_outside_grid;
        draft
    }

    /// The budget for one pattern.
    pub(crate) fn budget(&self) -> Budget {
        self.control.budget_or(self.max_memory)
    }
}

/// Reads the cells, and tells which format they were in.
fn parse(form: Form, source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<(Format, Tree)> {
    let Form::Known(format) = form else { return typed::read_rows(source, draft) };
    let tree = match format {
        Format::Board => return typed::read_brackets(source, draft),
        Format::Rle => rle::read(source, draft),
        Format::Macrocell => macrocell::read(source, draft),
        Format::Plaintext => plaintext::read(source, draft),
        Format::Life105 => life::read_blocks(source, draft),
        Format::Life106 => life::read_coordinates(source, draft),
        Format::Apgcode => apgcode::read(source, draft),
        Format::MCell => mcell::read(source, draft),
    };
    Ok((format, tree?))
}

/// Looks at what follows the only pattern that was asked for.
fn check_end(form: Form, source: &mut Source<'_>) -> Result<Option<Warning>> {
    if source.skip_whitespace()?.is_none() {
        return Ok(None);
    }
    match form {
        Form::Known(Format::Board) if !is_another_board(source)? => {
            Err(source.unexpected("nothing after the board"))
        }
        Form::Known(Format::Apgcode) => Err(source.unexpected("one apgcode")),
        _ => Ok(Some(Warning::MorePatterns(source.place().line))),
    }
}

/// Whether what follows a board is the answer to an exercise, or lies outside its fence. Anything else may be
/// code that changes the first one.
fn is_another_board(source: &mut Source<'_>) -> Result<bool> {
    Ok(typed::is_expected_output(source)? || source.fence_marks > 1)
}
