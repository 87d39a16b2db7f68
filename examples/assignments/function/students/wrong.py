"""A* with a fault: it doubles the Manhattan distance, which is faster but can be too high."""

import heapq

GOAL = tuple(range(9))
STEPS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}


def is_solvable(board):
    tiles = [tile for tile in board if tile != 0]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2 == 0


def estimate(board):
    return 2 * sum(
        abs(cell // 3 - tile // 3) + abs(cell % 3 - tile % 3)
        for cell, tile in enumerate(board)
        if tile != 0
    )


def neighbours(board):
    blank = board.index(0)
    for move, (down, right) in STEPS.items():
        row, column = blank // 3 + down, blank % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            after = list(board)
            after[blank], after[3 * row + column] = after[3 * row + column], 0
            yield move, tuple(after)


def solve(board):
    if not is_solvable(board):
        return None
    queue = [(estimate(board), 0, board, [])]
    expanded = set()
    while True:
        _, _, board, moves = heapq.heappop(queue)
        if board == GOAL:
            return moves
        if board not in expanded:
            expanded.add(board)
            for move, after in neighbours(board):
                length = len(moves) + 1
                heapq.heappush(queue, (length + estimate(after), -length, after, moves + [move]))
