/**
 * What every step needs to talk to users: the two expected failures, safe text, and TOML and
 * packaged files.
 */
@NullMarked
package clocksaudit.text;

import org.jspecify.annotations.NullMarked;
