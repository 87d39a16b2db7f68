/** The rows that a report stores. Every view is made from these alone. */
@NullMarked
package clocksaudit.report;

import org.jspecify.annotations.NullMarked;
