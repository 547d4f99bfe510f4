# A solution for `sparselife check`. It is right, unless these variables are set:
#   dead, alive   what to print for a cell; 0 and 1 by default
#   comma         what to print between cells; "," by default
#   wraps         1 to take row -1 for the last row
#   on, action    a board as it is given, and "exit", "hang", "debug" or "skip" for what to do there
BEGIN {
    if (dead == "") dead = "0"
    if (alive == "") alive = "1"
    if (comma == "") comma = ","
}

$0 == on {
    if (action == "exit") exit 3
    if (action == "hang") while (1) {}
    if (action == "debug") print "looking at " $0
    if (action == "skip") next
}

{
    height = split(substr($0, 3, length($0) - 4), rows, /\],\[/)
    width = (length(rows[1]) + 1) / 2
    for (y = 1; y <= height; y++) {
        above = y > 1 ? rows[y - 1] : wraps ? rows[height] : ""
        below = y < height ? rows[y + 1] : ""
        printf "%s[", (y == 1 ? "[" : comma)
        left = 0
        middle = live_in_column(1)
        for (x = 1; x <= width; x++) {
            right = live_in_column(x + 1)
            block = left + middle + right
            lives = block == 3 || (block == 4 && cell(rows[y], x))
            printf "%s%s", (x == 1 ? "" : comma), (lives ? alive : dead)
            left = middle
            middle = right
        }
        printf "]"
    }
    print "]"
}

function cell(row, x) {
    return substr(row, 2 * x - 1, 1) == "1"
}

function live_in_column(x) {
    return cell(above, x) + cell(rows[y], x) + cell(below, x)
}
