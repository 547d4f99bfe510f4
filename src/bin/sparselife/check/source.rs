//! Turning the file that one would paste into the exercise's site into a program that answers boards.
//!
//! The file is copied to a temporary folder beside a *driver* in its language, and compiled there if it has to be.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use tempfile::TempDir;

use crate::failure::{Failure, Outcome};
use crate::terminal;

/// The site imports these for a solution in Java. They share its first line, so that its line numbers stay.
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.math.*; import java.io.*; import javafx.util.*; ";

/// Follows a solution in Rust, whose items may be private.
const RUST_ENTRY: &str = "\nuse crate::site::*;
pub fn solve_for_driver(board: &mut Vec<Vec<i32>>) { Solution::game_of_life(board); }\n";

#[derive(Clone, Copy, Debug)]
pub(super) enum Language {
    Python,
    JavaScript,
    Java,
    Cpp,
    Rust,
}

/// A program that is ready to start, for as long as this is kept.
pub(super) struct Built {
    pub(super) command: Vec<OsString>,
    _folder: TempDir,
}

impl Language {
    pub(super) fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "py" => Some(Self::Python),
            "js" => Some(Self::JavaScript),
            "java" => Some(Self::Java),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    pub(super) fn build(self, file: &Path) -> Outcome<Built> {
        let bytes =
            fs::read(file).map_err(|cause| Failure::Message(format!("{}: {cause}", file.display())))?;
        let (source, ..) = encoding_rs::UTF_8.decode(&bytes);
        let folder = tempfile::Builder::new().prefix("sparselife-check-").tempdir()?;
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            fs::write(&path, text).map(|()| path.into_os_string())
        };
        let run_tool = |tool: &str, arguments: &[&str]| run_tool(tool, arguments, folder.path(), file);
        let program = folder.path().join("solution").with_extension(std::env::consts::EXE_EXTENSION);

        let command = match self {
            Self::Python => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                run_tool(python, &["--version"])?;
                let driver = write("driver.py", include_str!("drivers/driver.py"))?;
                vec![python.into(), "-B".into(), driver, write("source", &source)?, file.into()]
            }
            Self::JavaScript => {
                run_tool("node", &["--version"])?;
                let driver = write("driver.cjs", include_str!("drivers/driver.cjs"))?;
                vec!["node".into(), driver, write("source", &source)?, file.into()]
            }
            Self::Java => {
                let package =
                    regex_lite::Regex::new(r"(?m)^[ \t]*package\s+[\w.]+\s*;").expect("the pattern is valid");
                write("Solution.java", &format!("{JAVA_IMPORTS}{}", package.replace(&source, "")))?;
                write("Driver.java", include_str!("drivers/Driver.java"))?;
                // Beside the solution, javac would take it for a class of the solution's own package.
                fs::create_dir(folder.path().join("site"))?;
                write("site/Pair.java", include_str!("drivers/Pair.java"))?;
                run_tool(
                    "javac",
                    &["-encoding", "UTF-8", "-d", ".", "Solution.java", "Driver.java", "site/Pair.java"],
                )?;
                vec!["java".into(), "-cp".into(), folder.path().into(), "SparselifeDriver".into()]
            }
            Self::Cpp => {
                write("solution.cpp", &source)?;
                write("driver.cpp", include_str!("drivers/driver.cpp"))?;
                // The assertions turn a read outside the board into a crash, as the site's sanitizer does.
                run_tool(
                    "c++",
                    &["-std=c++20", "-O1", "-D_GLIBCXX_ASSERTIONS", "-o", "solution", "driver.cpp"],
                )?;
                vec![program.into()]
            }
            Self::Rust => {
                write("solution.rs", &format!("{source}{RUST_ENTRY}"))?;
                write("driver.rs", include_str!("drivers/driver.rs"))?;
                // The site's build is optimised, so an unsigned 0 − 1 wraps.
                run_tool("rustc", &["--edition", "2021", "-O", "--crate-name", "solution", "driver.rs"])?;
                vec![program.into()]
            }
        };
        Ok(Built { command, _folder: folder })
    }
}

/// Runs `tool` in `folder`, for the user's `file`. If it fails, its messages are passed on.
fn run_tool(tool: &str, arguments: &[&str], folder: &Path, file: &Path) -> Outcome {
    let file = file.display();
    let ran = Command::new(tool).args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let ran = ran.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => {
            Failure::Message(format!("checking {file} needs {tool}, which is not installed"))
        }
        _ => Failure::Message(format!("cannot start {tool}: {cause}")),
    })?;
    if ran.status.success() {
        return Ok(());
    }
    for line in String::from_utf8_lossy(&ran.stderr).lines() {
        terminal::note(line.replace('\t', "    "));
    }
    Err(Failure::Message(format!("{tool} failed on {file}")))
}
