/** Works out why a solver fails: what the failing states share, and how to say that. */
@NullMarked
package clocksaudit.analysis;

import org.jspecify.annotations.NullMarked;
