//! The header of an RLE file: `x = 3, y = 3, rule = B3/S23`. Its size is a hint, never a limit.

use crate::format::draft::{Draft, Line};
use crate::format::sample::Sample;
use crate::format::settings::Settings;
use crate::format::source::Source;
use crate::limits::Buffer;
use crate::{Result, Rule};

pub(super) struct Header {
    /// The width and the height, each 0 if it makes no sense.
    pub(super) size: (u64, u64),
    pub(super) rule: Option<Line>,
}

pub(super) fn read(source: &mut Source<'_>, draft: &Draft<'_>) -> Result<Header> {
    let size = (read_side(source, "x")?, read_side(source, "y")?);
    while !source.at_line_end()? {
        if source.accept("rule")? {
            source.skip_blanks()?;
            source.expect("=")?;
            let mut line = draft.read_line(source)?;
            let rest = line.text.split_off(rule_in(&line.text).len());
            Settings::check_passed_over(&rest, line.place)?;
            return Ok(Header { size, rule: Some(line).filter(|rule| !rule.text.is_empty()) });
        } else if !starts_with_field(Sample::of(source)?.bytes) {
            return Err(source.unexpected("'rule' or the end of the line"));
        }
        let place = source.place();
        let mut field = Buffer::new(draft.budget, "the header");
        source.pass_while(|byte| byte != b'=', |name| field.append(name))?;
        source.expect("=")?;
        field.append(b"=")?;
        source.pass_while(|byte| !b", \t".contains(&byte), |value| field.append(value))?;
        Settings::check_passed_over(&field.into_text(0)?.0, place)?;
        skip_comma(source)?;
    }
    Ok(Header { size, rule: None })
}

/// Reads `x = 3,` or the like.
fn read_side(source: &mut Source<'_>, name: &str) -> Result<u64> {
    source.expect(name)?;
    source.expect("=")?;
    let side = source.integer("a size")?;
    skip_comma(source)?;
    Ok(u64::try_from(side).unwrap_or(0))
}

fn skip_comma(source: &mut Source<'_>) -> Result<()> {
    source.skip_blanks()?;
    source.accept(",")?;
    source.skip_blanks()
}

/// Whether `text` starts like `h = 1`.
fn starts_with_field(text: &[u8]) -> bool {
    let name = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    name > 0 && text[name..].iter().find(|byte| !b" \t".contains(byte)) == Some(&b'=')
}

/// The rule at the start of `text`, without later fields, a final comma or a remark. A rule may itself
/// have commas and spaces, as `Day & Night:T30,20` has.
fn rule_in(text: &str) -> &str {
    const MOST_WORDS: usize = 8;
    let ends_rule = |&comma: &usize| {
        let rest = text[comma + 1..].trim_start();
        rest.is_empty() || starts_with_field(rest.as_bytes())
    };
    let end = text.match_indices(',').map(|(comma, _)| comma).find(ends_rule);
    let text = text[..end.unwrap_or(text.len())].trim_end();
    let word_ends = text.match_indices([' ', '\t']).map(|(end, _)| end).take(MOST_WORDS);
    if word_ends.clone().next().is_none() || text.parse::<Rule>().is_ok() {
        return text;
    }
    let splits = word_ends.map(|end| (text[..end].trim_end_matches([' ', ',']), text[end..].trim_start()));
    let rules = splits.filter(|(rule, rest)| is_remark(rest, rule) && rule.parse::<Rule>().is_ok());
    rules.last().map_or(text, |(rule, _)| rule)
}

/// Whether `text` after `rule` is a remark, and not cells, or a misspelt part of the rule.
fn is_remark(text: &str, rule: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let is_cells = word.contains('$') || (word.ends_with('!') && word.contains(char::is_numeric));
    let is_notation =
        word.trim_start_matches('s').starts_with(|first: char| first.is_numeric() || ":/_".contains(first));
    let is_neighbourhood = word == "h" || word == "v";
    let continues_name = !rule.contains('/') && word.starts_with(char::is_alphabetic);
    !(is_cells || is_notation || is_neighbourhood || continues_name)
}
