/** The languages of conf/languages.toml, and their tools on this machine. */
@NullMarked
package clocksaudit.program.language;

import org.jspecify.annotations.NullMarked;
