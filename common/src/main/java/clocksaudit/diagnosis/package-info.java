/** Works out what the failing states share, and whether that is more than chance. */
@NullMarked
package clocksaudit.diagnosis;

import org.jspecify.annotations.NullMarked;
