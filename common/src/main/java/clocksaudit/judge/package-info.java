/** Keeps the score of one slice, and judges a solver that runs in this process. */
@NullMarked
package clocksaudit.judge;

import org.jspecify.annotations.NullMarked;
