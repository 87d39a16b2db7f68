package clocksaudit.report;

import clocksaudit.analysis.Case;
import org.jspecify.annotations.Nullable;

/**
 * One row of the simplest table.
 *
 * @param command shows the fault when it is pasted into a shell; null for a built-in solver
 */
public record CaseRow(Case test, @Nullable String command) {}
