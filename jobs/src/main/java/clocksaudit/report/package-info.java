/**
 * The report: its tables and page, how it is written aside and published whole, and how it is read
 * back.
 */
@NullMarked
package clocksaudit.report;

import org.jspecify.annotations.NullMarked;
