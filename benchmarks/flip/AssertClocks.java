import clocksaudit.api.ClocksAudit;
import example.ClocksSolver;

/** What the example's test does, without JUnit. */
public final class AssertClocks {
  private AssertClocks() {}

  public static void main(String[] args) {
    System.out.println(ClocksAudit.puzzle("clocks").assertMoves(ClocksSolver::solve));
  }
}
