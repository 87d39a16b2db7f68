/* A solution to each bundled problem of pieces, by a plain breadth-first search from the solved
 * board. Define PROBLEM as one of the names below. FAULT is a condition on `board`, the input as
 * one word, under which the answer is wrong. */
#include <stdio.h>
#include <string.h>

enum { P1077, HDU, ACWING, BOJ, P1379, CSES, MSQUARE };
enum { SLOTS = 1 << 20, MOST_MOVES = 12 };

static const char *SOLVED[] = {"12345678x", "12345678x", "12345678x", "123456780",
                               "123804765", "123456789", "12345678"};
static const char *RING[] = {"76543210", "30125674", "06134257"};

static struct Seen {
  char board[10], move, depth;
  struct Seen *parent;
} table[SLOTS], *queue[SLOTS];
static int head, tail;

static struct Seen *slot(const char *board) {
  unsigned hash = 0;
  for (const char *c = board; *c; c++) hash = (hash + *c) * 2654435761u;
  for (hash >>= 12; *table[hash].board && strcmp(table[hash].board, board);)
    hash = (hash + 1) % SLOTS;
  return &table[hash];
}

static void swap(char *board, int a, int b) {
  char piece = board[a];
  board[a] = board[b];
  board[b] = piece;
}

/* Returns 0 if there is no such move. */
static int play(const char *from, int move, char *to) {
  strcpy(to, from);
  if (PROBLEM == MSQUARE) {
    for (int cell = 0; move < 3 && cell < 8; cell++) to[cell] = from[RING[move][cell] - '0'];
    return move < 3;
  }
  if (PROBLEM == CSES) {
    int cell = move < 6 ? move + move / 2 : move - 6;
    swap(to, cell, cell + (move < 6 ? 1 : 3));
    return 1;
  }
  int blank = strcspn(from, "x0");
  int fits[MOST_MOVES] = {blank<6, blank % 3> 0, blank % 3 < 2, blank > 2}, way[] = {3, -1, 1, -3};
  if (fits[move]) swap(to, blank, blank + way[move]);
  return fits[move];
}

/* Searches on until it has seen the board. */
static struct Seen *find(const char *board) {
  for (; !*slot(board)->board && head < tail; head++) {
    for (int move = 0; move < MOST_MOVES; move++) {
      struct Seen next = {"", move, queue[head]->depth + 1, queue[head]};
      if (play(queue[head]->board, move, next.board) && !*slot(next.board)->board) {
        queue[tail] = slot(next.board);
        *queue[tail++] = next;
      }
    }
  }
  return *slot(board)->board ? slot(board) : NULL;
}

static void print_from_solved(struct Seen *seen) {
  if (!seen->parent) return;
  print_from_solved(seen->parent);
  putchar('A' + seen->move);
}

static void answer(const char *board) {
  struct Seen *seen = find(board);
  if (PROBLEM <= HDU) {
    if (!seen) fputs("unsolvable", stdout);
    for (; seen && seen->parent; seen = seen->parent) putchar("urld"[seen->move]);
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
  queue[tail++] = slot(SOLVED[PROBLEM]);
  strcpy(queue[0]->board, SOLVED[PROBLEM]);
  do {
    char board[10] = "";
    for (size_t cell = 0; cell < strlen(SOLVED[PROBLEM]); cell++) {
      if (scanf(" %c", &board[cell]) != 1) return 0;
      if (!strchr(SOLVED[PROBLEM], board[cell])) return 1;
    }
    answer(board);
  } while (PROBLEM == HDU);
  return 0;
}
