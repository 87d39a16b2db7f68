/** What the user sees on stderr while an audit runs. */
@NullMarked
package clocksaudit.progress;

import org.jspecify.annotations.NullMarked;
