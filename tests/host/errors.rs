//! Errors fit the standard library's ways.

use std::error::Error as _;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use sparselife::{Error, ErrorKind, Pattern};

fn syntax_error() -> Error {
    "x = 3, y = 1\n2o?!".parse::<Pattern>().unwrap_err()
}

#[test]
fn what_main_prints_is_the_message() {
    let error = syntax_error();
    assert!(format!("{error:?}").starts_with("line 2, column 3: unexpected '?'"), "{error:?}");
    assert!(format!("{error:#?}").contains("kind: Syntax"));
}

#[test]
fn the_systems_error_is_the_source() {
    let error = Pattern::open("no such folder/glider.rle").unwrap_err();
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!((source.kind(), source.raw_os_error().is_some()), (io::ErrorKind::NotFound, true));
    assert!(syntax_error().source().is_none());
}

#[test]
fn an_error_goes_through_io_error_and_comes_back_whole() {
    let as_io = io::Error::from(syntax_error());
    assert_eq!((as_io.kind(), as_io.to_string()), (io::ErrorKind::InvalidData, syntax_error().to_string()));
    let back = Error::from(as_io);
    assert_eq!((back.kind(), back.line()), (ErrorKind::Syntax, Some(2)));
    let missing = io::Error::from(Pattern::open("no such file.rle").unwrap_err());
    assert_eq!(missing.kind(), io::ErrorKind::NotFound);
}

#[test]
fn an_error_can_cross_a_caught_panic() {
    fn pass_through<T: UnwindSafe + RefUnwindSafe + Send + Sync>(value: T) -> T {
        std::panic::catch_unwind(|| value).unwrap()
    }
    assert_eq!(pass_through(syntax_error()).kind(), ErrorKind::Syntax);
}
