package clocksaudit.referee;

/** A function of a word that is linear over exclusive or, by a table for each ten bits. */
public final class XorLinearMap {
  private static final int BITS = 10;
  private static final int MASK = (1 << BITS) - 1;

  /** Most boards need this many tables at most, and get them without a loop. */
  private static final int FEW = 3;

  private final long[] tables;
  private final int count;

  /** The images are those of each single bit, from the lowest. */
  public XorLinearMap(long[] images) {
    count = Math.max(FEW, (images.length + BITS - 1) / BITS);
    tables = new long[count << BITS];
    for (int entry = 0; entry < tables.length; entry++) {
      int bit = (entry >> BITS) * BITS + Integer.numberOfTrailingZeros(entry);
      if ((entry & MASK) != 0 && bit < images.length) {
        tables[entry] = tables[entry & (entry - 1)] ^ images[bit];
      }
    }
  }

  public long apply(long word) {
    long image = part(0, word) ^ part(1, word) ^ part(2, word);
    for (int table = FEW; table < count; table++) {
      image ^= part(table, word);
    }
    return image;
  }

  private long part(int table, long word) {
    return tables[(table << BITS) + ((int) (word >>> (table * BITS)) & MASK)];
  }
}
