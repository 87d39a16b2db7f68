/** The audit as a library, for a Spark session of the user's own. */
@NullMarked
package clocksaudit.api.spark;

import org.jspecify.annotations.NullMarked;
