/** A command of the user's, which runs as it was typed in a copy of their folder. */
@NullMarked
package clocksaudit.program.command;

import org.jspecify.annotations.NullMarked;
