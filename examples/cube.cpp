// A solution to the bundled problem cube-2x2x2. Each line of the input is a cube's 24 stickers.
// A state is the order of the seven corners that move, with the twists of six of them.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

using Cube = std::string;
using MoveTable = std::vector<std::array<int, 9>>;

const Cube SOLVED = "WWWWRRRRGGGGYYYYOOOOBBBB";
const char *NAMES[] = {"U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"};
const int ORDERS = 5040, TWISTS = 729;

// The stickers of each corner, clockwise from the one on the up or down face.
const int CORNERS[7][3] = {{3, 4, 9},   {2, 8, 17},   {0, 16, 21}, {1, 20, 5},
                           {13, 11, 6}, {12, 19, 10}, {15, 7, 22}};

// A quarter turn moves each sticker of a cycle to the place of the next.
const int CYCLES[3][3][4] = {{{0, 1, 3, 2}, {8, 16, 20, 4}, {9, 17, 21, 5}},
                             {{4, 5, 7, 6}, {9, 1, 22, 13}, {11, 3, 20, 15}},
                             {{8, 9, 11, 10}, {2, 4, 13, 19}, {3, 6, 12, 17}}};

Cube turned(const Cube &cube, int face) {
  Cube next = cube;
  for (const auto &cycle : CYCLES[face]) {
    for (int i = 0; i < 4; i++) next[cycle[(i + 1) % 4]] = cube[cycle[i]];
  }
  return next;
}

int twist_of(const Cube &cube, int corner) {
  int twist = 0;
  while (cube[CORNERS[corner][twist]] != 'W' && cube[CORNERS[corner][twist]] != 'Y') twist++;
  return twist;
}

int twists(const Cube &cube) {
  int number = 0;
  for (int corner = 0; corner < 6; corner++) number = 3 * number + twist_of(cube, corner);
  return number;
}

int order(const Cube &cube) {
  // A corner is known by its white or yellow sticker, and the one that follows it clockwise.
  int pieces[7];
  for (int corner = 0; corner < 7; corner++) {
    int twist = twist_of(cube, corner);
    pieces[corner] = 256 * cube[CORNERS[corner][twist]] + cube[CORNERS[corner][(twist + 1) % 3]];
  }
  int rank = 0;
  for (int i = 0; i < 7; i++) {
    int smaller = std::count_if(pieces + i, pieces + 7, [&](int p) { return p < pieces[i]; });
    rank = rank * (7 - i) + smaller;
  }
  return rank;
}

// For each value of one half of the state, its value after each move.
MoveTable move_table(int size, int (*number)(const Cube &)) {
  MoveTable table(size);
  std::vector<bool> seen(size);
  std::vector<Cube> cubes = {SOLVED};
  seen[number(SOLVED)] = true;
  for (size_t i = 0; i < cubes.size(); i++) {
    int from = number(cubes[i]);
    Cube cube;
    for (int move = 0; move < 9; move++) {
      cube = turned(move % 3 == 0 ? cubes[i] : cube, move / 3);
      int to = table[from][move] = number(cube);
      if (!seen[to]) cubes.push_back(cube);
      seen[to] = true;
    }
  }
  return table;
}

int main() {
  std::ios::sync_with_stdio(false);
  const MoveTable orders = move_table(ORDERS, order), twisted = move_table(TWISTS, twists);
  auto state_of = [](const Cube &cube) { return order(cube) * TWISTS + twists(cube); };
  auto after = [&](int state, int move) {
    return orders[state / TWISTS][move] * TWISTS + twisted[state % TWISTS][move];
  };

  std::vector<signed char> distance(ORDERS * TWISTS, -1);
  std::vector<int> queue = {state_of(SOLVED)};
  distance[queue[0]] = 0;
  for (size_t i = 0; i < queue.size(); i++) {
    for (int move = 0; move < 9; move++) {
      int next = after(queue[i], move);
      if (distance[next] < 0) distance[next] = distance[queue[i]] + 1, queue.push_back(next);
    }
  }

  for (Cube cube; std::cin >> cube;) {
    std::string answer;
    for (int state = state_of(cube); distance[state] > 0;) {
      int move = 0;
      while (distance[after(state, move)] >= distance[state]) move++;
      answer += (answer.empty() ? "" : " ") + std::string(NAMES[move]);
      state = after(state, move);
    }
    std::cout << answer << std::endl;
  }
}
