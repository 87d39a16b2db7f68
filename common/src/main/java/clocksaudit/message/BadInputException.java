package clocksaudit.message;

/** Bad usage or bad input. The message names the cause and the remedy. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
