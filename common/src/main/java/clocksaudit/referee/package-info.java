/**
 * The referee: distances, the certificates that prove them right, and the judging of answers. It
 * shares no move arithmetic with the solvers, so one bug cannot fool both sides.
 */
@NullMarked
package clocksaudit.referee;

import org.jspecify.annotations.NullMarked;
