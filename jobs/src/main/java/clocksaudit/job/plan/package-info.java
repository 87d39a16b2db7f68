/** Chooses the slices of each round, from the results so far. */
@NullMarked
package clocksaudit.job.plan;

import org.jspecify.annotations.NullMarked;
