package clocksaudit.report;

import clocksaudit.analysis.TestCase;
import clocksaudit.analysis.WrongMove;
import clocksaudit.store.Columns;
import clocksaudit.store.HadoopFolder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One row of the simplest table.
 *
 * @param wrongMove null unless a replay of its moves shows what is wrong
 * @param command runs the program on its failures again; null for a graded program that no command
 *     line can name, or if there are more failures than --recheck takes
 */
public record TestCaseRow(
    TestCase test,
    @Nullable String command,
    @Columns.Prefix("wrong_move_") @Nullable WrongMove wrongMove) {
  /** Writes its input and its right output. */
  public void writeFiles(HadoopFolder cases) throws IOException {
    cases.write(test.mismatch().state() + ".in", test.input());
    cases.write(test.mismatch().state() + ".ans", test.answer());
  }
}
