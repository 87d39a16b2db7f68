/** Finds and loads a user's Java solver or puzzle, from a class path of its own. */
@NullMarked
package clocksaudit.solvers.javaclass;

import org.jspecify.annotations.NullMarked;
