/** Distances of dial puzzles by linear algebra, which needs no table. */
@NullMarked
package clocksaudit.referee.algebra;

import org.jspecify.annotations.NullMarked;
