/** What every step needs to talk to users: the two expected failures, and safe text. */
@NullMarked
package clocksaudit.message;

import org.jspecify.annotations.NullMarked;
