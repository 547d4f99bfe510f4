// Runs a solution as the exercise's site does.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Arrays;

class SparselifeDriver {
    public static void main(String[] args) throws Exception {
        // The answers keep standard output. What the solution prints goes to standard error.
        PrintStream answers = System.out;
        System.setOut(System.err);

        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            int[][] board = Arrays.stream(line.substring(2, line.length() - 2).split("\\],\\["))
                .map(row -> Arrays.stream(row.split(",")).mapToInt(Integer::parseInt).toArray())
                .toArray(int[][]::new);
            new Solution().gameOfLife(board);
            answers.println(Arrays.deepToString(board));
        }
    }
}
