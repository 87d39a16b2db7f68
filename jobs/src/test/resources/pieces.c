/* A solution to each bundled problem of pieces, by a plain breadth-first search from the solved
 * board. Define PROBLEM as one of the names below. FAULT is a condition on `board`, the input as
 * one word, under which the answer is wrong. */
#include <stdio.h>
#include <string.h>

enum { P1077, HDU, ACWING, BOJ, P1379, CSES, MSQUARE };
enum { SLOT_BITS = 19, SLOTS = 1 << SLOT_BITS };
enum { CELLS = PROBLEM == MSQUARE ? 8 : 9 };
enum { MOVES = PROBLEM == MSQUARE ? 3 : PROBLEM == CSES ? 12 : 4 };

static const char *SOLVED[] = {"12345678x", "12345678x", "12345678x", "123456780",
                               "123804765", "123456789", "12345678"};
static const char *RING[] = {"76543210", "30125674", "06134257"};

/* Four bits for each cell. The blank is 0. */
typedef unsigned long long Board;

static struct Seen {
  Board board;
  int parent;
  char move, depth;
} table[SLOTS];
static int queue[SLOTS], head, tail;

static Board packed(const char *text) {
  Board board = 0;
  for (int cell = 0; cell < CELLS; cell++) {
    board |= (Board)(text[cell] == 'x' ? 0 : text[cell] - '0') << 4 * cell;
  }
  return board;
}

static Board piece(Board board, int cell) { return board >> 4 * cell & 15; }

static Board swapped(Board board, int a, int b) {
  Board difference = piece(board, a) ^ piece(board, b);
  return board ^ difference << 4 * a ^ difference << 4 * b;
}

static int slot(Board board) {
  int at = board * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);
  while (table[at].board && table[at].board != board) at = (at + 1) % SLOTS;
  return at;
}

/* A slide off the board changes nothing. */
static Board after(Board board, int move) {
  if (PROBLEM == MSQUARE) {
    Board next = 0;
    for (int cell = 0; cell < CELLS; cell++) {
      next |= piece(board, RING[move][cell] - '0') << 4 * cell;
    }
    return next;
  }
  if (PROBLEM == CSES) {
    int cell = move < 6 ? move + move / 2 : move - 6;
    return swapped(board, cell, cell + (move < 6 ? 1 : 3));
  }
  int blank = 0;
  while (piece(board, blank)) blank++;
  int can_move[] = {blank / 3 != 2, blank % 3 != 0, blank % 3 != 2, blank / 3 != 0};
  int offset[] = {3, -1, 1, -3};
  return can_move[move] ? swapped(board, blank, blank + offset[move]) : board;
}

/* Resumes the search until it reaches the board. Returns NULL if it never does. */
static struct Seen *find(Board board) {
  for (; !table[slot(board)].board && head < tail; head++) {
    struct Seen from = table[queue[head]];
    for (int move = 0; move < MOVES; move++) {
      struct Seen next = {after(from.board, move), queue[head], move, from.depth + 1};
      int at = slot(next.board);
      if (!table[at].board) table[queue[tail++] = at] = next;
    }
  }
  return table[slot(board)].board ? &table[slot(board)] : NULL;
}

static void print_from_solved(struct Seen *seen) {
  if (!seen->depth) return;
  print_from_solved(&table[seen->parent]);
  putchar('A' + seen->move);
}

static void answer(const char *board) {
  struct Seen *seen = find(packed(board));
  if (PROBLEM <= HDU) {
    if (!seen) fputs("unsolvable", stdout);
    for (; seen && seen->depth; seen = &table[seen->parent]) putchar("urld"[seen->move]);
    puts(FAULT ? "l" : "");
    return;
  }
  printf("%d\n", (seen ? seen->depth : -1) + (FAULT));
  if (PROBLEM == MSQUARE) {
    print_from_solved(seen);
    puts("");
  }
}

int main(void) {
  if (PROBLEM == MSQUARE &&
      !(freopen("msquare.in", "r", stdin) && freopen("msquare.out", "w", stdout)))
    return 1;
  Board solved = packed(SOLVED[PROBLEM]);
  table[queue[tail++] = slot(solved)].board = solved;
  do {
    char board[CELLS + 1] = "";
    for (int cell = 0; cell < CELLS; cell++) {
      if (scanf(" %c", &board[cell]) != 1) return 0;
      if (!strchr(SOLVED[PROBLEM], board[cell])) return 1;
    }
    answer(board);
  } while (PROBLEM == HDU);
  return 0;
}
