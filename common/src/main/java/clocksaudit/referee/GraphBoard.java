package clocksaudit.referee;

import clocksaudit.puzzle.graph.Graph;

/** A board on which a move is one lookup in a table of successors. */
final class GraphBoard implements Board {
  private final Graph graph;
  private int state;

  GraphBoard(Graph graph) {
    this.graph = graph;
  }

  @Override
  public void set(long state) {
    this.state = (int) state;
  }

  @Override
  public boolean allows(int move) {
    return graph.successor(state, move) != Graph.NO_MOVE;
  }

  @Override
  public void play(int move) {
    state = (int) after(move);
  }

  @Override
  public long after(int move) {
    return allows(move) ? graph.successor(state, move) : state;
  }

  @Override
  public long state() {
    return state;
  }

  @Override
  public long before(long state, int move) {
    throw new UnsupportedOperationException("The moves of a graph need not be reversible.");
  }
}
