/* A solution to any bundled problem, with its input and output written from the judge's statement.
 * Define PROBLEM as one of the names below. FAULT, if defined, is a condition on `state`, the
 * state's number, under which the answer is wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef FAULT
#define FAULT 0
#endif

enum { USACO, P1166, P1753, P2965, P3185, P1222, ACWING, FLIPFIVE, SAFE, LUOGU, CLOCKSYNC };
enum { NONE = 999 };

static const int ROWS[] = {3, 3, 4, 4, 1, 5, 5, 3, 3, 3, 4};
static const int COLUMNS[] = {3, 3, 4, 4, 20, 6, 5, 3, 3, 3, 4};
static const char *SYMBOLS[] = {"", "0123", "wb", "-+", "01", "01", "10", ".*", "0123", "10", ""};
static const char *CLOCKS[] = {"ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"};
static const char *SWITCHES[] = {"ABC",  "DHJL", "EKOP",  "AEFGH", "GHIKM",
                                 "ACOP", "DOP",  "EFHOP", "BCDEF", "DEFJN"};

static int columns, dials, moves, faces, board[30], uses[30], best[30], least;
static int turned[30][8], last[30];

static int turns(int move, int dial) {
  int down = abs(move / columns - dial / columns), across = abs(move % columns - dial % columns);
  if (PROBLEM <= P1166) return strchr(CLOCKS[move], 'A' + dial) != NULL;
  if (PROBLEM == CLOCKSYNC) return strchr(SWITCHES[move], 'A' + dial) != NULL;
  return PROBLEM == P2965 || PROBLEM == SAFE ? !down || !across : down + across <= 1;
}

static void search(int move, int length, int goal) {
  if (move == moves) {
    if (length < least) least = length, memcpy(best, uses, sizeof best);
    return;
  }
  for (int count = faces - 1; count >= 0; count--) {
    int fits = 1;
    for (int *dial = turned[move]; *dial >= 0; dial++) {
      board[*dial] += count;
      fits &= last[*dial] != move || board[*dial] % faces == goal;
    }
    uses[move] = count;
    if (fits) search(move + 1, length + count, goal);
    for (int *dial = turned[move]; *dial >= 0; dial++) board[*dial] -= count;
  }
}

static void answer(int number) {
  long long state = 0;
  for (int dial = 0; dial < dials; dial++) {
    char symbol;
    if (*SYMBOLS[PROBLEM] && scanf(" %c", &symbol) == 1) {
      board[dial] = strchr(SYMBOLS[PROBLEM], symbol) - SYMBOLS[PROBLEM];
    } else if (scanf("%d", &board[dial]) == 1) {
      board[dial] = board[dial] / 3 % 4;
    } else {
      exit(1); /* Another problem's board can read as a count of millions of cases. */
    }
    state = state * faces + board[dial];
  }
  least = NONE;
  search(0, 0, 0);
  if (PROBLEM == P1753) search(0, 0, 1);
  if (FAULT) least = least == NONE ? 1 : least + 1, best[0]++;
  if (PROBLEM <= P1166) {
    for (int move = 0, printed = 0; move < moves; move++)
      while (best[move]--) printf(printed++ ? " %d" : "%d", move + 1);
    puts("");
  } else if (PROBLEM == P1222) {
    printf("PUZZLE #%d\n", number);
    for (int move = 0; move < moves; move++) printf("%d%c", best[move], " \n"[move % 6 == 5]);
  } else if (least == NONE || (PROBLEM == ACWING && least > 6)) {
    puts(PROBLEM == P1753 ? "Impossible" : "-1");
  } else {
    printf("%d\n", least);
    for (int move = moves - 1; PROBLEM == P2965 && move >= 0; move--)
      while (best[move]--) printf("%d %d\n", move / 4 + 1, move % 4 + 1);
  }
}

int main(void) {
  int cases = 1;
  if (PROBLEM == USACO && !(freopen("clocks.in", "r", stdin) && freopen("clocks.out", "w", stdout)))
    return 1;
  columns = COLUMNS[PROBLEM];
  dials = ROWS[PROBLEM] * columns;
  moves = PROBLEM == CLOCKSYNC ? 10 : dials;
  faces = *SYMBOLS[PROBLEM] ? strlen(SYMBOLS[PROBLEM]) : 4;
  for (int move = 0; move < moves; move++) {
    int count = 0;
    for (int dial = 0; dial < dials; dial++)
      if (turns(move, dial)) turned[move][count++] = dial, last[dial] = move;
    turned[move][count] = -1;
  }
  int counted =
      PROBLEM == P1222 || PROBLEM == ACWING || PROBLEM == FLIPFIVE || PROBLEM == CLOCKSYNC;
  if (counted && scanf("%d", &cases) != 1) return 1;
  for (int number = 1; number <= cases; number++) answer(number);
  return 0;
}
