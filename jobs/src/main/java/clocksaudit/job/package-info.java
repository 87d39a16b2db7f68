/**
 * The audit as a Spark job. {@link clocksaudit.job.Audit} has the steps for one solver, and {@link
 * clocksaudit.job.Job} starts Spark and publishes.
 */
@NullMarked
package clocksaudit.job;

import org.jspecify.annotations.NullMarked;
