//! Rule strings.

impl std::fmt::Display for super::Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?}", self.counts(), self.grid)
    }
}
