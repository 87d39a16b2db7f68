/**
 * The audit as a Spark job. {@link clocksaudit.job.Audit} is the whole of it; the rest serves that
 * class.
 */
@NullMarked
package clocksaudit.job;

import org.jspecify.annotations.NullMarked;
