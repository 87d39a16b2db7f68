/** Chooses between BFS and algebra as the way to find distances. */
@NullMarked
package clocksaudit.referee.method;

import org.jspecify.annotations.NullMarked;
