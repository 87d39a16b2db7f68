/**
 * The report as it is stored, and the views that are made from it alone: the printout and the page.
 */
@NullMarked
package clocksaudit.report;

import org.jspecify.annotations.NullMarked;
