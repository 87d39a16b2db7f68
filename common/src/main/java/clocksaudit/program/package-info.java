/**
 * Runs other people's programs as solvers: fairly, in bounded time and memory, and leaving nothing
 * behind.
 */
@NullMarked
package clocksaudit.program;

import org.jspecify.annotations.NullMarked;
