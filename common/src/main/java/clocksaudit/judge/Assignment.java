package clocksaudit.judge;

import clocksaudit.order.Slice;
import java.io.Serializable;

/**
 * A slice as it is handed to an executor.
 *
 * @param solver the solver's place in the job's list
 * @param provisional whether the solver may use a quicker method, whose results can be withdrawn
 * @param expectedMillis how long the slice is expected to take
 */
public record Assignment(
    int solver, Slice slice, StopLimits limits, boolean provisional, long expectedMillis)
    implements Serializable {}
