/** Builds a source with the tools of its language, and lays it out to run. */
@NullMarked
package clocksaudit.program.build;

import org.jspecify.annotations.NullMarked;
