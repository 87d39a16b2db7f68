/** Counts that merge in any order, and the check that the slices covered every state once. */
@NullMarked
package clocksaudit.tally;

import org.jspecify.annotations.NullMarked;
