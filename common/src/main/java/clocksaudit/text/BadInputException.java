package clocksaudit.text;

/** Bad usage or bad input. The message names the cause and the remedy. */
public final class BadInputException extends RuntimeException {
  private final String quoted;

  public BadInputException(String message) {
    this(message, "");
  }

  /** With another program's lines, which are shown below the message. */
  public BadInputException(String message, String quoted) {
    super(message);
    this.quoted = quoted;
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
    this.quoted = "";
  }

  public String quoted() {
    return quoted;
  }

  /** Throws one with this message, unless the condition holds. */
  public static void require(boolean holds, String message) {
    if (!holds) {
      throw new BadInputException(message);
    }
  }
}
