/** The built-in solvers. Nothing here can see the referee's distances. */
@NullMarked
package clocksaudit.solver;

import org.jspecify.annotations.NullMarked;
