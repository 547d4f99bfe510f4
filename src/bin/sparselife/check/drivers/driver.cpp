// Runs a solution as the exercise's site does.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
#include <unistd.h>
using namespace std;

// The file may have a `main` for trying it out.
#define main main_of_solution
#include "solution.cpp"
#undef main

int main() {
    // The answers keep standard output. What the solution prints goes to standard error.
    FILE* answers = fdopen(dup(1), "w");
    dup2(2, 1);
    std::cout << std::unitbuf;
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);

    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::vector<int>> board;
        for (char symbol : line.substr(1)) {
            if (symbol == '[') board.emplace_back();
            if (symbol == '0' || symbol == '1') board.back().push_back(symbol - '0');
        }
        Solution().gameOfLife(board);

        std::string text;
        for (const auto& row : board) {
            std::string cells;
            for (int cell : row) cells += (cells.empty() ? "" : ",") + std::to_string(cell);
            text += (text.empty() ? "[" : ",[") + cells + "]";
        }
        fprintf(answers, "[%s]\n", text.c_str());
        fflush(answers);
    }
}
