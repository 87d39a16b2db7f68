/**
 * The built-in solvers, and the interfaces through which any solver enters an audit. Nothing here
 * can see the BFS distances.
 */
@NullMarked
package clocksaudit.solver;

import org.jspecify.annotations.NullMarked;
