/** Loads a user's Java solver from its own class path. */
@NullMarked
package clocksaudit.program.solverclass;

import org.jspecify.annotations.NullMarked;
