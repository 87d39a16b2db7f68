/** A program to audit, and the runners that an executor keeps for it. */
@NullMarked
package clocksaudit.program;

import org.jspecify.annotations.NullMarked;
