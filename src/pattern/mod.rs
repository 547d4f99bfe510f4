//! A finite set of live cells, with its labels.

mod cells;
mod comments;
mod operations;
#[cfg(feature = "search")]
pub(crate) mod seeded;
mod soup;
mod states;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use cells::Cells;
pub(crate) use comments::Comments;
pub use operations::{Orientation, SetOperation};
pub use states::States;
pub(crate) use states::{check_states, living_under, taken_by, tree_of_states};

use crate::geometry::Area;
use crate::limits::{Budget, unbudgeted};
use crate::quadtree::{Canvas, LazyTree, Tree};
use crate::{Cell, Rect, Rule};

/// A finite set of live cells, with its rule, generation, name, author and comments.
///
/// Equal parts are stored once, so a pattern can hold 10^20 cells. Cloning it and asking for its
/// population or bounds cost next to nothing; everything else costs what the stored parts cost,
/// not what the population does. `==` and `Hash` look only at the cells, their positions and their
/// [states](Self::state).
///
/// ```
/// use sparselife::{Cell, Pattern, Rect};
///
/// let from_rle: Pattern = "bo$2bo$3o!".parse()?;
/// let from_picture: Pattern = ".O.\n..O\nOOO".parse()?;
/// let from_cells: Pattern = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect();
/// assert_eq!(from_rle, from_picture);
/// assert_eq!(from_rle, from_cells);
/// assert_eq!(from_rle.bounds(), Some(Rect::new(0, 0, 3, 3)));
/// assert_eq!(from_rle.cells().next(), Some(Cell::new(1, 0)));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// Larger patterns are built with [`shifted`](Self::shifted), [`oriented`](Self::oriented),
/// [`cropped`](Self::cropped) and the operators `|`, `&`, `-` and `^`, which keep the left side's
/// labels. `pattern |= small` changes the pattern in place at the cost of the small side, and so do `-=`,
/// `^=` and `extend`. While a clone exists, the first such change copies the pattern.
///
/// Under a rule with more states, the operators work on the live cells. Where `|` finds a cell on both sides, the right
/// side's state wins, except that a mark never replaces a live cell.
///
/// Comparing two highly repetitive patterns cell by cell can take far longer than their size suggests.
/// `==` then decides by random fingerprints, which are wrong with a chance below 2^-180.
#[derive(Clone, Default)]
pub struct Pattern {
    tree: LazyTree,
    rule: Rule,
    generation: u64,
    name: Option<String>,
    author: Option<String>,
    comments: Option<Arc<Comments>>,
}

impl Pattern {
    /// The pattern with no live cells, under B3/S23 at generation 0.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn tree(&self) -> &Tree {
        self.tree.get()
    }

    /// The cells, for a reader that can do without a tree of its own.
    pub(crate) fn lazy_tree(&self) -> &LazyTree {
        &self.tree
    }

    /// Other cells under the same labels.
    pub(crate) fn with_tree(&self, tree: Tree) -> Pattern {
        self.with_lazy_tree(LazyTree::Ready(tree))
    }

    pub(crate) fn with_lazy_tree(&self, tree: LazyTree) -> Pattern {
        Pattern { tree, ..self.clone() }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.tree.population()
    }

    /// Whether there is no live cell.
    pub fn is_empty(&self) -> bool {
        self.tree.bounds().is_none()
    }

    /// The least rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.tree.bounds().map(Area::to_rect)
    }

    /// Whether `cell` is alive.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.tree().root().is_alive(self.tree(), cell)
    }

    /// The live cells in reading order, found as they are asked for.
    pub fn cells(&self) -> Cells {
        Cells::new(self.tree().without_states())
    }

    /// The live cells inside `window`, in reading order.
    ///
    /// ```
    /// # use sparselife::{Cell, Pattern, Rect};
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// assert!(glider.cells_in(Rect::new(2, 0, 1, 3)).eq([Cell::new(2, 1), Cell::new(2, 2)]));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn cells_in(&self, window: Rect) -> Cells {
        Cells::new(self.tree.cropped(window.into()))
    }

    /// The rule that a universe built from this pattern runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generation that a universe built from this pattern starts at.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Who found or built it, if that is recorded.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The comments, in order.
    pub fn comments(&self) -> &[String] {
        self.comments.as_deref().map_or(&[], Comments::lines)
    }

    /// The same cells under another rule. They keep their states, so if the rule lacks one, the pattern can be neither
    /// run nor saved. Only the marks of History and Super are dropped for a rule of two states.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let replicator = "2b3o$bo2bo$o3bo$o2bo$3o!".parse::<Pattern>()?
    ///     .with_rule("HighLife".parse()?)
    ///     .with_name("Replicator")
    ///     .with_author("Nathan Thompson");
    /// assert_eq!(replicator.rule().to_string(), "B36/S23");
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let may_have_states = self.rule.state_count() > 2 || self.tree.ready().is_some_and(Tree::has_states);
        if !may_have_states {
            return Self { rule, ..self };
        }
        let tree = unbudgeted(taken_by(&rule, self.tree(), &Budget::unlimited()));
        Self { rule, tree: LazyTree::Ready(tree), ..self }
    }

    /// The same cells, labelled with another generation.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same cells under another name. An empty name removes it.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()).filter(|name| !name.is_empty()), ..self }
    }

    /// The same cells with another author. An empty one removes it.
    #[must_use]
    pub fn with_author(self, author: impl Into<String>) -> Self {
        Self { author: Some(author.into()).filter(|author| !author.is_empty()), ..self }
    }

    /// The same cells with these comments in place of the old ones.
    #[must_use]
    pub fn with_comments(self, comments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut lines = Comments::new(&Budget::unlimited());
        for comment in comments {
            unbudgeted(lines.push(comment.into()));
        }
        self.with_counted_comments(lines)
    }

    pub(crate) fn with_counted_comments(self, comments: Comments) -> Self {
        Self { comments: Some(Arc::new(comments)), ..self }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.tree() == other.tree()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bounds(), self.tree().fingerprint()).hash(state);
    }
}

impl<C: Into<Cell>> FromIterator<C> for Pattern {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        let mut canvas = Canvas::unlimited();
        unbudgeted(cells.into_iter().try_for_each(|cell| canvas.set(cell.into())));
        Pattern::new().with_tree(unbudgeted(canvas.finish()))
    }
}

impl<C: Into<Cell>> Extend<C> for Pattern {
    fn extend<I: IntoIterator<Item = C>>(&mut self, cells: I) {
        *self |= cells.into_iter().collect::<Pattern>();
    }
}

impl IntoIterator for Pattern {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        Cells::new(self.tree.into_tree())
    }
}

impl IntoIterator for &Pattern {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        self.cells()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 64;
        let mut cells: Vec<String> = self.cells().take(SHOWN).map(|cell| cell.to_string()).collect();
        if self.population() > SHOWN as u128 {
            cells.push("..".into());
        }
        f.debug_struct("Pattern")
            .field("name", &self.name)
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("cells", &format_args!("[{}]", cells.join(", ")))
            .finish_non_exhaustive()
    }
}
