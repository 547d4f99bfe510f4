//! `check FILE`, on solutions as they are pasted into the exercise's site. Each prints, and uses implicit imports.

use std::process::Command;

use crate::shell::Shell;

const PYTHON: &str = "\u{feff}class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        print(board)
        live = {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
        near = Counter((r + i, c + j) for r, c in live for i, j in product([-1, 0, 1], repeat=2))
        for r, row in enumerate(board):
            row[:] = [int(near[r, c] == 3 or (near[r, c] == 4 and cell)) for c, cell in enumerate(row)]
";

const JAVASCRIPT: &str = "const gameOfLife = function (board) {
  console.log(board.length);
  const old = board.map((row) => [...row]);
  const near = (r, c) => [-1, 0, 1].flatMap((i) => [-1, 0, 1].filter((j) => old[r + i]?.[c + j])).length;
  old.forEach((row, r) => row.forEach((cell, c) => (board[r][c] = +(near(r, c) == 3 || (near(r, c) == 4 && cell)))));
};";

const JAVA: &str = "public class Solution {
    public void gameOfLife(int[][] board) {
        System.out.println(board.length);
        List<Pair<int[], Integer>> next = new ArrayList<>();
        for (int r = 0; r < board.length; r++) for (int c = 0; c < board[r].length; c++) {
            int near = 0;
            for (int i = Math.max(r - 1, 0); i < Math.min(r + 2, board.length); i++)
                for (int j = Math.max(c - 1, 0); j < Math.min(c + 2, board[r].length); j++) near += board[i][j];
            next.add(new Pair<>(new int[] {r, c}, near == 3 ? 1 : near == 4 ? board[r][c] : 0));
        }
        for (Pair<int[], Integer> cell : next) board[cell.getKey()[0]][cell.getKey()[1]] = cell.getValue();
    }
}";

const CPP: &str = r#"class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        auto old = board;
        int rows = old.size(), columns = old[0].size();
        cout << rows << endl;
        printf("%d\n", columns);
        for (int r = 0; r < rows; r++) for (int c = 0; c < columns; c++) {
            int near = 0;
            for (int i = max(r - 1, 0); i < min(r + 2, rows); i++)
                for (int j = max(c - 1, 0); j < min(c + 2, columns); j++) near += old[i][j];
            board[r][c] = near == 3 || (near == 4 && old[r][c]);
        }
    }
};"#;

const RUST: &str = r#"impl Solution {
    fn game_of_life(board: &mut Vec<Vec<i32>>) {
        println!("{}", board.len());
        let old = board.clone();
        for r in 0..old.len() { for c in 0..old[r].len() {
            let rows = [r - 1, r, r + 1].into_iter().filter_map(|i| old.get(i));
            let near: i32 = rows.flat_map(|row| [c - 1, c, c + 1].map(|j| *row.get(j).unwrap_or(&0))).sum();
            board[r][c] = (near == 3 || (near == 4 && old[r][c] == 1)) as i32;
        }}
    }
}"#;

fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok()
}

#[test]
fn a_right_solution_passes_as_it_is_or_its_tool_is_named() {
    let files = [("a.py", PYTHON, "python3"), ("a.js", JAVASCRIPT, "node"), ("a.java", JAVA, "javac")];
    for (name, source, tool) in files.into_iter().chain([("a.cpp", CPP, "c++"), ("a.rs", RUST, "rustc")]) {
        let shell = Shell::new().with_file(name, source);
        let ran = shell.run(&format!("check {name} --timeout 60"));
        if is_installed(tool) {
            assert!(ran.quiet().contains("right on all"), "{name}");
        } else {
            ran.says(1, &format!("needs {tool}"));
        }
        assert_eq!(shell.files(), [name]);
    }
}

#[test]
fn a_wrong_solution_fails_with_what_it_printed() {
    let shell = Shell::new().with_file("a.rs", &RUST.replace("near == 4", "near == 5"));
    let report = shell.run("check a.rs").says(1, "failed the check").out;
    assert!(report.contains("expected: ") && report.contains("Its standard error"), "{report}");
    shell.with_file("b.rs", "impl Solution {").run("check b.rs").says(1, "unclosed delimiter");
}

#[cfg(unix)]
#[test]
fn a_program_that_answers_nothing_is_told_about_files() {
    Shell::new().run("check -- true solution.py").says(1, "run: sparselife check solution.py");
}
