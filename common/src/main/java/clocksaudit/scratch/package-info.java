/** Temporary files. */
@NullMarked
package clocksaudit.scratch;

import org.jspecify.annotations.NullMarked;
