/** The views of a report: the terminal, the page, JSON, CSV and XML. */
@NullMarked
package clocksaudit.report.view;

import org.jspecify.annotations.NullMarked;
