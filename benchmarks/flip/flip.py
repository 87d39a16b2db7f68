"""A light solution to poj-1753. The first row's presses force all the others."""

rows = [int(input().replace("b", "1").replace("w", "0"), 2) for _ in range(4)]
counts = []
for tried in range(32):
    press, above, count = tried & 15, 0, 0
    for row in rows:
        count += bin(press).count("1")
        above, press = press, (row ^ -(tried >> 4) ^ above ^ press ^ press << 1 ^ press >> 1) & 15
    if press == 0:
        counts.append(count)
print(min(counts, default="Impossible"))
