/** Distances as a table that a breadth-first search fills, and the certificate that proves it. */
@NullMarked
package clocksaudit.referee.bfs;

import org.jspecify.annotations.NullMarked;
