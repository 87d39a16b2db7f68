/** Builds a source file with the tools of its language. */
@NullMarked
package clocksaudit.program.build;

import org.jspecify.annotations.NullMarked;
