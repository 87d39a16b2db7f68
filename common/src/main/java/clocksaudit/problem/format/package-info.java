/** Turns states into a program's input, and its output into answers. */
@NullMarked
package clocksaudit.problem.format;

import org.jspecify.annotations.NullMarked;
