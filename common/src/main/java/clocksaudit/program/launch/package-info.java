/**
 * Starts a program's processes, in the sandbox or not, measures them, and leaves nothing behind.
 */
@NullMarked
package clocksaudit.program.launch;

import org.jspecify.annotations.NullMarked;
