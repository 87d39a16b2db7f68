package clocksaudit.slice;

import java.io.Serializable;

/**
 * What one attempt at a slice did.
 *
 * @param judged the part of the slice that was judged
 * @param attempt names the attempt's files, which count only if this receipt does
 */
public record Receipt(Slice judged, long mismatches, String executor, long elapsedMs, long attempt)
    implements Serializable {}
