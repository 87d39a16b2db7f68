/** The Spark job. {@link clocksaudit.job.Audit} shows all of it on one screen. */
@NullMarked
package clocksaudit.job;

import org.jspecify.annotations.NullMarked;
