/** Works out why a solver fails: what the failing states share, and which tests catch them. */
@NullMarked
package clocksaudit.analysis;

import org.jspecify.annotations.NullMarked;
