package clocksaudit.report;

import clocksaudit.analysis.TestCase;
import org.jspecify.annotations.Nullable;

/**
 * One row of the simplest table.
 *
 * @param command runs the program on its failures again; null for a built-in solver
 */
public record TestCaseRow(TestCase test, @Nullable String command) {}
