/** Explores a puzzle once into tables of its boards and their successors. */
@NullMarked
package clocksaudit.puzzle.graph;

import org.jspecify.annotations.NullMarked;
