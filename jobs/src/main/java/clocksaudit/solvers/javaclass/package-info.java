/** Loads a user's Java solver from its own class path. */
@NullMarked
package clocksaudit.solvers.javaclass;

import org.jspecify.annotations.NullMarked;
