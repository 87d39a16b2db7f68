/** What is to be audited: the options, and the interface that a solver implements. */
@NullMarked
package clocksaudit.job.spec;

import org.jspecify.annotations.NullMarked;
