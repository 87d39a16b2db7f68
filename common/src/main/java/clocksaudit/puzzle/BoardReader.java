package clocksaudit.puzzle;

/** Turns states into boards. One is made for many states, so it may have tables. */
public interface BoardReader {
  /** Writes what each cell shows to the start of the array. */
  void read(long state, int[] board);
}
