/**
 * Works out why a solver fails, as data: what the failing states share, the shortest input that
 * shows each fault, and which other options would pass.
 */
@NullMarked
package clocksaudit.analysis;

import org.jspecify.annotations.NullMarked;
