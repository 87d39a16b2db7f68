/**
 * The warm hosts, which run Java and Python without a new process, and the checks of which programs
 * they may run.
 */
@NullMarked
package clocksaudit.program.warm;

import org.jspecify.annotations.NullMarked;
