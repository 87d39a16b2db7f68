// A solution to luogu-p2040. It tries every set of presses.
#include <cstdio>

int main() {
  int off = 0, least = 9;
  for (int cell = 0, on; cell < 9 && scanf("%d", &on) == 1; cell++) off |= !on << cell;
  const int flips[9] = {0013, 0027, 0046, 0131, 0272, 0464, 0310, 0720, 0640};
  for (int presses = 0; presses < 512; presses++) {
    int left = off;
    for (int cell = 0; cell < 9; cell++) left ^= presses >> cell & 1 ? flips[cell] : 0;
    if (left == 0 && __builtin_popcount(presses) < least) least = __builtin_popcount(presses);
  }
  printf("%d\n", least);
}
