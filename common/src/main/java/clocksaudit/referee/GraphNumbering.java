package clocksaudit.referee;

/** The states of a graph have the solvable ones first already. */
public record GraphNumbering(long solvable) implements Numbering {
  @Override
  public long state(long number) {
    return number;
  }

  @Override
  public long number(long state) {
    return state;
  }

  @Override
  public long sumOfSolvable() {
    return solvable * (solvable - 1) / 2;
  }
}
