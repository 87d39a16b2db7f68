/** The command line: options in, text and an exit status out. */
@NullMarked
package clocksaudit.cli;

import org.jspecify.annotations.NullMarked;
