package clocksaudit.referee;

/** The SplitMix64 step. Digests and samples depend on it, so it must never change. */
public final class Hash {
  private Hash() {}

  public static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
