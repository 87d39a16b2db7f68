/** Runs a user's Java solver in this process, and survives what it may do. */
@NullMarked
package clocksaudit.solver.user;

import org.jspecify.annotations.NullMarked;
