//! The result of reading, and the board that it means.

use super::{BoardStyle, Format, Warning};
use crate::bounded::{Board, Edges};
use crate::{Cell, Control, Error, ErrorKind, Grid, Orientation, Pattern, Rect, Result, Rule};

/// A pattern that a [`Reader`](super::Reader) has read, with what it learnt on the way.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub(super) pattern: Pattern,
    pub(super) format: Format,
    pub(super) board: Option<Rect>,
    /// Whether `board` was chosen by cropping, so that it comes before the rule's grid.
    pub(super) is_cropped: bool,
    /// Whether it came from no file and has the default rule, B3/S23; see [`rule_among`](Self::rule_among).
    pub(super) lacks_rule: bool,
    pub(super) style: Option<BoardStyle>,
    pub(super) left_out: Option<&'static str>,
    pub(super) warnings: Vec<Warning>,
}

impl Loaded {
    /// The pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The pattern alone.
    pub fn into_pattern(self) -> Pattern {
        self.pattern
    }

    /// The format that the text was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The whole board, dead cells included, if the text was drawn cell by cell: as nested arrays, a table
    /// or a picture.
    ///
    /// ```
    /// # use sparselife::{Rect, format::Reader};
    /// let loaded = Reader::new().read("[[0,1,0],[0,0,0]]".as_bytes())?;
    /// assert_eq!(loaded.board(), Some(Rect::new(0, 0, 3, 2)));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn board(&self) -> Option<Rect> {
        self.board
    }

    /// How the [board](Self::board) was written, so that another can be written alike. For JSON, and for
    /// what is no board, it is the default.
    pub fn board_style(&self) -> BoardStyle {
        self.style.clone().unwrap_or_default()
    }

    /// A part of the text that the pattern does not hold, in words such as "its other patterns". Saving the
    /// pattern over its file would destroy that part.
    pub fn left_out(&self) -> Option<&'static str> {
        let from_warning = |warning: &Warning| match warning {
            Warning::MorePatterns(_) => Some("its other patterns"),
            Warning::Timeline => Some("its earlier frames"),
            _ => None,
        };
        // A grid in the rule keeps the size, and a crop has chosen a new one.
        let has_own_size = !self.is_cropped && self.pattern.rule().grid() == Grid::Unbounded;
        let drawn = self.board.filter(|board| has_own_size && !board.is_empty());
        let has_border = drawn.is_some_and(|board| self.pattern.extent() != Some(board));
        let border = has_border.then_some("the dead border of its board");
        self.warnings.iter().find_map(from_warning).or(self.left_out).or(border)
    }

    /// What else there is to know about how the text was read; usually nothing.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The rule for this pattern when it is used together with `all` those. A name, a code or typed cells under B3/S23
    /// take the first rule among them that is not B3/S23. Any other pattern keeps its own.
    ///
    /// ```
    /// let reader = sparselife::format::Reader::new();
    /// let parts = [reader.load("glider")?, reader.load("x = 3, y = 1, rule = HighLife\n3o!")?];
    /// assert_eq!(parts[0].rule_among(&parts).to_string(), "B36/S23");
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn rule_among<'a>(&self, all: impl IntoIterator<Item = &'a Loaded>) -> Rule {
        if !self.lacks_rule {
            return self.pattern.rule();
        }
        let mut rules = all.into_iter().map(|loaded| loaded.pattern.rule());
        rules.find(|&rule| rule != Rule::LIFE).unwrap_or(Rule::LIFE)
    }

    /// Records that these cells came from no file.
    pub(super) fn without_file(self) -> Loaded {
        Loaded { lacks_rule: self.pattern.rule() == Rule::LIFE, ..self }
    }

    /// The board that the text means: the rectangle that it was [cropped](Self::cropped) to, or else the grid of
    /// its rule, or else what was [drawn](Self::board).
    fn meant_rect(&self) -> Result<Option<Rect>> {
        let rule = self.pattern.rule();
        match rule.grid() {
            grid if self.is_cropped || grid == Grid::Unbounded => Ok(self.board),
            grid if grid.is_finite() => Ok(Some(grid.rect())),
            _ => Err(Error::new(
                ErrorKind::Unsupported,
                format!("the grid of {rule} is endless, so it is no board"),
            )),
        }
    }

    /// The board that the text means: the rectangle that it was [cropped](Self::cropped) to, or else the grid of
    /// its rule, or else what was [drawn](Self::board). It has these `edges`, or with `None` those of the rule.
    ///
    /// ```
    /// use sparselife::{Control, Rect, bounded::Edges, format::Reader};
    ///
    /// let loaded = Reader::new().read("rule: Life:T8,6\n010\n111".as_bytes())?;
    /// let board = loaded.to_board(None, Control::new())?;
    /// assert_eq!((board.rect(), board.edges()), (Rect::new(-4, -3, 8, 6), Edges::Torus));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidBoard`] if the text is a pattern with no edges, as RLE is. [`ErrorKind::InvalidArgument`]
    /// if the rule has other edges. Also if its grid is endless, and as for [`Board::new`].
    pub fn to_board(&self, edges: Option<Edges>, control: Control<'_>) -> Result<Board> {
        let rule = self.pattern.rule();
        let is_as_stated = |edges| edges == rule.grid().edges() && self.board == Some(rule.grid().rect());
        if rule.grid() != Grid::Unbounded && !edges.is_none_or(is_as_stated) {
            let message = format!("the edges are given twice, also by the rule {rule}; leave one out");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let Some(rect) = self.meant_rect()? else {
            let message = "this is a pattern, which has no edges; expected a board such as [[0,1],[1,0]]";
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        };
        let board = Board::from_pattern_with(&self.pattern, rect, control)?;
        let edges = edges.unwrap_or(board.edges());
        Ok(board.with_edges(edges))
    }

    /// The cells and the board for a [comparison](crate::bounded::compare_pattern).
    ///
    /// The board is the one that the text [means](Self::to_board), and moves to `corner` with its cells. A mere
    /// pattern gets its bounds as the board. With a `size`, which is a width and a height, the board is centred on
    /// the live cells. In these two cases `corner` moves the board alone.
    ///
    /// # Errors
    ///
    /// If the rule's grid is endless, or the cells would leave [the plane](Rect::PLANE).
    pub fn to_compare(&self, size: Option<(u64, u64)>, corner: Option<Cell>) -> Result<(Pattern, Rect)> {
        if let (Some(board), None) = (self.meant_rect()?, size) {
            let Cell { x, y } = corner.unwrap_or(board.top_left());
            let cells = self.pattern.shifted(x.saturating_sub(board.x), y.saturating_sub(board.y))?;
            return Ok((cells, Rect { x, y, ..board }));
        }
        let bounds = self.pattern.bounds().unwrap_or_default();
        let (width, height) = size.unwrap_or((bounds.width, bounds.height));
        let centred = |start: i64, length: u64, board_length: u64| {
            let margin = (i128::from(board_length) - i128::from(length)) / 2;
            start.saturating_sub(margin as i64)
        };
        let middle =
            Cell::new(centred(bounds.x, bounds.width, width), centred(bounds.y, bounds.height, height));
        let Cell { x, y } = corner.unwrap_or(middle);
        Ok((self.pattern.clone(), Rect::new(x, y, width, height)))
    }

    /// The cells inside `window`, which is then the board.
    #[must_use]
    pub fn cropped(self, window: Rect) -> Loaded {
        Loaded { pattern: self.pattern.cropped(window), board: Some(window), is_cropped: true, ..self }
    }

    /// The cells and their board, turned or reflected so that the top-left corner stays in its place.
    ///
    /// # Errors
    ///
    /// If they would leave [the plane](Rect::PLANE), or the board is an oblong grid, which cannot be turned; and as for
    /// [`Pattern::oriented`].
    pub fn oriented(self, orientation: Orientation) -> Result<Loaded> {
        let Some(frame) = self.board.filter(|board| !board.is_empty()).or(self.pattern.extent()) else {
            return Ok(self);
        };
        // Two opposite corners tell where the frame goes, if it starts at (0, 0).
        let far_corner = Cell::new((frame.width - 1).cast_signed(), (frame.height - 1).cast_signed());
        let corners = Pattern::from_iter([Cell::new(0, 0), far_corner]);
        let turned = corners.oriented(orientation)?.bounds().unwrap_or_default();
        let rule = self.pattern.rule();
        if frame == rule.grid().rect() && turned.width != frame.width {
            let message = format!("the board fills the grid of {rule}, which is not turned with it");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let at_origin = self.pattern.shifted(-frame.x, -frame.y)?.oriented(orientation)?;
        let pattern = at_origin.shifted(frame.x - turned.x, frame.y - turned.y)?;
        let board = self.board.map(|_| Rect { x: frame.x, y: frame.y, ..turned });
        Ok(Loaded { pattern, board, ..self })
    }

    /// The cells and their board, moved `dx` to the right and `dy` down.
    ///
    /// # Errors
    ///
    /// As for [`Pattern::shifted`].
    pub fn shifted(self, dx: i64, dy: i64) -> Result<Loaded> {
        let shifted =
            |board: Rect| Rect { x: board.x.saturating_add(dx), y: board.y.saturating_add(dy), ..board };
        Ok(Loaded { pattern: self.pattern.shifted(dx, dy)?, board: self.board.map(shifted), ..self })
    }
}

/// A pattern as if it had been read from RLE.
impl From<Pattern> for Loaded {
    fn from(pattern: Pattern) -> Self {
        let warnings = Vec::new();
        Self {
            pattern,
            format: Format::Rle,
            board: None,
            is_cropped: false,
            lacks_rule: false,
            style: None,
            left_out: None,
            warnings,
        }
    }
}
