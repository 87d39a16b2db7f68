/** Which states are judged, in what order, and how they are cut into batches and slices. */
@NullMarked
package clocksaudit.order;

import org.jspecify.annotations.NullMarked;
