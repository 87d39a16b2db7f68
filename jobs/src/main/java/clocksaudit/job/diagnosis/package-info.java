/** Explains the failures, once the verdicts are known. */
@NullMarked
package clocksaudit.job.diagnosis;

import org.jspecify.annotations.NullMarked;
