//! Writing an argument so that it can be pasted into a POSIX shell.

use crate::terminal::safe;

/// `word` as a shell must be given it. Most words need no quotes.
pub(super) fn quoted(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "_-+:.,/=@%#".contains(symbol);
    if word.chars().all(is_plain) && !word.starts_with('#') {
        return word.to_owned();
    }
    if safe(word) == word {
        // Nothing is special between single quotes. A quote itself has to stand between two such parts.
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    // Control codes must not reach the terminal. Within $'...' a byte can be given by its number.
    format!("$'{}'", word.as_bytes().escape_ascii())
}
