// A solution to USACO's The Clocks that passes the problem's sample, but has a bug.
//
//   clocks-audit examples/clocks.cpp
#include <fstream>
#include <vector>

enum { A, B, C, D, E, F, G, H, I, DIALS };

// Tries each count of moves 1 to 3. Each later move is then the last that can turn some dial.
std::vector<int> solve(const int need[DIALS]) {
  std::vector<int> moves;
  for (int tried = 0; tried < 64; tried++) {
    int n[10] = {0, tried >> 4, tried >> 2 & 3, tried & 3};
    n[4] = (need[A] - n[1] - n[2]) & 3;
    n[5] = (need[B] - n[1] - n[2] - n[3]) & 3;
    n[6] = (need[C] - n[2] - n[3]) & 3;
    n[7] = (need[D] - n[1] - n[4] - n[5]) & 3;
    n[8] = (need[G] - n[4] - n[7]) & 3;
    n[9] = (need[I] - n[6] - n[8]) & 3;
    if ((n[1] + n[3] + n[5] + n[7] + n[9]) % 4 != need[E]) continue;
    if ((n[3] + n[5] + n[6] + n[9]) % 4 != need[F]) continue;
    if ((n[5] + n[7] + n[8] + n[9]) % 4 != need[H]) continue;
    for (int move = 1; move <= 9; move++) moves.insert(moves.end(), n[move], move);
  }
  return moves;
}

int main() {
  std::ifstream in("clocks.in");
  std::ofstream out("clocks.out");
  int need[DIALS];
  for (int dial = 0, face; dial < DIALS && in >> face; dial++) need[dial] = (12 - face) / 3;
  std::vector<int> moves = solve(need);
  out << moves[0];
  for (size_t i = 1; i < moves.size(); i++) out << ' ' << moves[i];
  out << '\n';
}
