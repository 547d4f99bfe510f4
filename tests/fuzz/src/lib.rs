//! What must hold for any input: no panic, a harmless message, and a faithful round trip.

use std::io::Read;

use sparselife::bounded::Board;
use sparselife::format::{Format, Loaded, Reader, Writer};
use sparselife::{Engine, Error, ErrorKind, Pattern, Rect, Rule, Universe};

const MAX_TEXT: u64 = 1 << 16;
const MAX_MEMORY: u64 = 1 << 18;

/// Reads `data` after `start`, which selects a parser, and writes the result in every format.
pub fn check_file(start: &[u8], data: &[u8]) {
    let pattern = match Reader::new().max_text(MAX_TEXT).max_memory(MAX_MEMORY).read(start.chain(data)) {
        Ok(loaded) => loaded.into_pattern(),
        Err(error) => return check_message(&error),
    };
    assert!(Rect::PLANE.contains_rect(pattern.extent().unwrap_or_default()));
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Board] {
        let mut text = Vec::new();
        let writer = Writer::new().format(format).max_text(MAX_TEXT).max_memory(MAX_MEMORY);
        match writer.write(&pattern, &mut text) {
            Ok(warnings) => {
                let copy = Reader::new().read(&text[..]).expect("our own file is read").into_pattern();
                assert_eq!(copy.population(), pattern.population());
                assert_eq!(copy.without_marks().rule(), pattern.without_marks().rule());
                if warnings.is_empty() {
                    assert_eq!(copy.rule(), pattern.rule());
                    assert_eq!(copy.generation(), pattern.generation());
                    assert_eq!(copy, pattern);
                }
            }
            Err(error) => assert!(matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::MemoryLimit | ErrorKind::Unsupported)),
        }
    }
}

/// Reads `data` as a stream. A board must hold all its cells, and be read back from its own style.
pub fn check_typed(data: &[u8]) {
    for outcome in Reader::new().max_text(MAX_TEXT).max_memory(MAX_MEMORY).read_all(data) {
        match outcome {
            Ok(loaded) => check_board(&loaded),
            Err(error) => check_message(&error),
        }
    }
}

fn check_board(loaded: &Loaded) {
    let Some(rect) = loaded.board() else { return };
    assert_eq!(&loaded.pattern().cropped(rect), loaded.pattern());
    if rect.is_empty() || rect.width.saturating_mul(rect.height) > MAX_TEXT {
        return;
    }
    let Ok(board) = Board::from_pattern(loaded.pattern(), rect) else { return };
    let text = loaded.board_style().display(&board).to_string();
    // Without its title or its size, the text may be ambiguous. But it must not be misread.
    if let Ok(copy) = text.parse::<Board>() {
        assert_eq!(copy.to_string(), board.to_string(), "{text}");
    }
}

/// Reads a rule, and reads again what it prints.
pub fn check_rule(text: &str) {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(format!("{rule:#}").parse::<Rule>().expect("our own spelling is read"), rule),
        Err(error) => check_message(&error),
    }
}

/// Reads a rule file. A mistake must have a line, and under a good file the engines must agree.
pub fn check_rule_file(text: &str) {
    let rule = match text.parse::<Rule>() {
        Ok(rule) => rule,
        Err(error) => {
            // Files are kept, so after very many the process has had its share.
            assert!(error.line().is_some() || error.kind() == ErrorKind::TooLarge, "{error}");
            return check_message(&error);
        }
    };
    let states = (0..49).map(|index: i64| ((index % 7, index / 7), (index * index / 5 % i64::from(rule.state_count())) as u8));
    let start = Pattern::from_states(rule, states).expect("the rule has these states");
    let [plain, quick] = [Engine::HashSet, Engine::HashLife].map(|engine| {
        let mut universe = Universe::builder().engine(engine).build(&start).expect("the engine takes any table");
        universe.advance(3).expect("the run is small");
        universe.pattern()
    });
    assert_eq!(plain, quick);
    let copy: Pattern = quick.to_string().parse().expect("our own text is read");
    assert_eq!((copy.rule(), copy), (rule, quick));
}

fn check_message(error: &Error) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}
