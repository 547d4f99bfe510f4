"""Life at its plainest, which the tests take their expected values from."""

import random
from collections import Counter


def next_cells(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def cells_of(board):
    return {(x, y) for y, row in enumerate(board) for x, cell in enumerate(row) if cell}


def next_board(board):
    alive = next_cells(cells_of(board))
    return [[int((x, y) in alive) for x in range(len(row))] for y, row in enumerate(board)]


def random_board(rows, columns, seed=0):
    generator = random.Random(seed)
    return [[generator.randrange(2) for _ in range(columns)] for _ in range(rows)]
