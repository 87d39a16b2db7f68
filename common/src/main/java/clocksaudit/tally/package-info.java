/** What is counted while states are judged. Tallies are plain data, and merge in any order. */
@NullMarked
package clocksaudit.tally;

import org.jspecify.annotations.NullMarked;
