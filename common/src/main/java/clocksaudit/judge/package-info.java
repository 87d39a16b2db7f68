/**
 * Judges one slice: asks the solver, checks its answers, and finds the state that makes a run fail.
 */
@NullMarked
package clocksaudit.judge;

import org.jspecify.annotations.NullMarked;
