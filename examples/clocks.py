"""A right solver for The Clocks. It answers states until its input ends.

    clocks-audit run --stream examples/clocks.py
"""

import sys
from itertools import product


def solve(faces):
    """Tries each count of moves 1 to 3. Each later move is then the last that can turn some dial."""
    a, b, c, d, e, f, g, h, i = ((12 - face) // 3 for face in faces)
    for n1, n2, n3 in product(range(4), repeat=3):
        n4 = (a - n1 - n2) % 4
        n5 = (b - n1 - n2 - n3) % 4
        n6 = (c - n2 - n3) % 4
        n7 = (d - n1 - n4 - n5) % 4
        n8 = (g - n4 - n7) % 4
        n9 = (i - n6 - n8) % 4
        turned = (n1 + n3 + n5 + n7 + n9) % 4, (n3 + n5 + n6 + n9) % 4, (n5 + n7 + n8 + n9) % 4
        if turned == (e, f, h):
            counts = n1, n2, n3, n4, n5, n6, n7, n8, n9
            return [move for move, count in enumerate(counts, 1) for _ in range(count)]
    return ["impossible"]


values = [int(word) for word in sys.stdin.read().split()]
for start in range(0, len(values), 9):
    print(*solve(values[start : start + 9]))
