"""Iterative deepening A* with a fault: the blank can leave one row and come back on the next."""

import sys

STEPS = {"Up": -3, "Down": 3, "Left": -1, "Right": 1}


def distance(cell, other):
    return abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3)


def can_move(blank, target):
    return 0 <= target < 9


def search(board, blank, previous, estimate, moves_left):
    if estimate == 0:
        return []
    for move, step in STEPS.items():
        target = blank + step
        if target != previous and can_move(blank, target):
            tile = board[target]
            after = estimate - distance(target, tile) + distance(blank, tile)
            if after < moves_left:
                board[blank], board[target] = tile, 0
                path = search(board, target, blank, after, moves_left - 1)
                board[blank], board[target] = 0, tile
                if path is not None:
                    return [move] + path
    return None


if __name__ == "__main__":
    start = [int(tile) for tile in sys.argv[1].split(",")]
    bound = first_estimate = sum(distance(cell, tile) for cell, tile in enumerate(start) if tile)
    while (path := search(start, start.index(0), None, first_estimate, bound)) is None:
        bound += 1
    print("path_to_goal:", path)
    print("cost_of_path:", len(path))
    print("search_depth:", bound)
