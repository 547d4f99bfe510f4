//! The code that a board's first bracket is inside, such as `b = 1 - np.array(`.
//!
//! The cells are read as they are written, so no operator may wait for them, and no call but one that is
//! known to keep them.

use crate::error::quoted;

/// Functions that hold or show their argument as it is, in small letters and without their module.
const WRAPPERS: &str = "arr2 array arraylist arraylistof arrayof as_tensor asanyarray asarray aslist board \
    constant copy csr_matrix dataframe deepcopy freeze from from_rows grid list listof log mat matrix \
    mutablelistof new of print println ref seq some tensor tuple usestate vec vector vstack";

const OPERATORS: [&str; 8] = ["-", "+", "*", "/", "^", "~", "!", "not"];

/// A statement, or the inside of a round bracket that is still open.
#[derive(Default)]
struct Level<'a> {
    /// The function that the bracket belongs to.
    function: Option<&'a str>,
    /// An operator in the value that is not finished yet.
    operator: Option<&'a str>,
}

/// What in `code` may change the arrays that follow it, in words for an error.
pub(super) fn change_in(code: &str) -> Option<String> {
    let mut levels = vec![Level::default()];
    let mut is_assignment = false;
    let mut last_two = ["", ""];
    for token in tokens(code) {
        let [earlier, previous] = last_two;
        last_two = [previous, token];
        let is_in_brackets = levels.len() > 1;
        let level = levels.last_mut()?;
        match token {
            "(" => {
                // `new Life(` and `vector<vector<int>> board(` make a value, and call nothing on it.
                let is_call = previous.starts_with(is_in_name) && !["new", ">"].contains(&earlier);
                let is_call = is_call && !["return", "not"].contains(&previous);
                levels.push(Level { function: is_call.then_some(previous), operator: None });
            }
            ")" if is_in_brackets => levels.truncate(levels.len() - 1),
            "\n" if is_in_brackets || ["\\", "="].contains(&previous) => {}
            "\n" | ";" | "{" => {
                levels = vec![Level::default()];
                is_assignment = false;
            }
            "=" | "<-" => {
                // `-=` keeps its operator.
                level.operator = level.operator.filter(|&operator| operator == previous);
                is_assignment = true;
            }
            "," | ":" | "->" | "=>" => level.operator = None,
            _ if OPERATORS.contains(&token) => level.operator = Some(token),
            _ => {}
        }
    }
    let mut functions = levels.iter().filter_map(|level| level.function);
    // Without an assignment or a call, this is a title such as `Example 1 -`.
    let is_code = is_assignment || functions.clone().next().is_some();
    if let Some(function) = functions.find(|function| !is_wrapper(function)) {
        return Some(format!("the call of {}", quoted(function)));
    }
    let operator = levels.iter().find_map(|level| level.operator).filter(|_| is_code)?;
    Some(format!("the operator {}", quoted(operator)))
}

/// Whether the last name in `code` is one for a list of cells, as in `live_cells =` or `"alive":`.
pub(super) fn names_coordinates(code: &str) -> bool {
    const WORDS: [&str; 7] = ["alive", "live", "living", "cells", "coord", "point", "position"];
    let declaration = code.rfind(['=', ':']).map_or("", |end| &code[..end]);
    let mut names = declaration.rsplit(|symbol| !is_in_name(symbol));
    let name = names.find(|name| !name.is_empty()).unwrap_or_default().to_lowercase();
    WORDS.iter().any(|word| name.contains(word))
}

fn is_wrapper(function: &str) -> bool {
    let name = function.trim_end_matches('!').rsplit(['.', ':']).next().unwrap_or_default();
    WRAPPERS.split_whitespace().any(|wrapper| wrapper.eq_ignore_ascii_case(name))
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The names, strings, marks and line ends of `code`, without its blanks and comments.
fn tokens(mut code: &str) -> impl Iterator<Item = &str> {
    let all = std::iter::from_fn(move || {
        let (token, rest) = code.split_at(token_length(code)?);
        code = rest;
        Some(if token == "\r" || token == "\r\n" { "\n" } else { token })
    });
    let is_comment = |token: &str| ["#", "%", "//", "/*"].iter().any(|mark| token.starts_with(mark));
    all.filter(move |&token| token == "\n" || !(token.trim().is_empty() || is_comment(token)))
}

/// The number of bytes in the first token, blank or comment of `code`.
fn token_length(code: &str) -> Option<usize> {
    let line = || code.split(['\n', '\r']).next().unwrap_or(code);
    let first = code.chars().next()?;
    Some(match first {
        _ if ["<-", "->", "=>", "\r\n"].iter().any(|pair| code.starts_with(pair)) => 2,
        _ if code.starts_with(['#', '%']) || code.starts_with("//") => line().len(),
        _ if code.starts_with("/*") => code.find("*/").map_or(code.len(), |end| end + 2),
        '"' | '\'' => line()[1..].find(first).map_or(1, |length| length + 2),
        _ if is_in_name(first) => name_length(code),
        _ => first.len_utf8(),
    })
}

/// The number of bytes in a name such as `np.array`, `Vec::from`, `vec!` or `Conway's`.
fn name_length(code: &str) -> usize {
    let mut rest = code;
    loop {
        rest = rest.trim_start_matches(|symbol| is_in_name(symbol) || ".!'".contains(symbol));
        match rest.strip_prefix("::") {
            Some(member) => rest = member,
            None => return code.len() - rest.len(),
        }
    }
}
