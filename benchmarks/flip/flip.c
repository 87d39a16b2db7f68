/* A light solution to poj-1753. The first row's presses force all the others. */
#include <stdio.h>

int main(void) {
  int board = 0, best = 99;
  char cell;
  for (int i = 0; i < 16 && scanf(" %c", &cell) == 1; i++) board |= (cell == 'b') << i;
  for (int tried = 0; tried < 32; tried++) {
    int lights = tried & 16 ? board ^ 0xffff : board, press = tried & 15, above = 0, count = 0;
    for (int row = 0; row < 4; row++, lights >>= 4) {
      int left = (lights ^ above ^ press ^ press << 1 ^ press >> 1) & 15;
      count += __builtin_popcount(press);
      above = press;
      press = left;
    }
    if (press == 0 && count < best) best = count;
  }
  if (best == 99) return puts("Impossible") < 0;
  return printf("%d\n", best) < 0;
}
