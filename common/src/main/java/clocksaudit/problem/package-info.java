/** A puzzle as one judge poses it: what counts as right, and the format of input and output. */
@NullMarked
package clocksaudit.problem;

import org.jspecify.annotations.NullMarked;
