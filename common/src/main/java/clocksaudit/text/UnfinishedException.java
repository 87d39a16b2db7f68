package clocksaudit.text;

/** The audit cannot finish, through no fault of the solver. The message names the cause. */
public final class UnfinishedException extends RuntimeException {
  /** What every part says when it finds that the audit was interrupted. */
  public static final String STOPPED = "The audit was stopped.";

  public UnfinishedException(String message) {
    super(message);
  }

  public UnfinishedException(String message, Throwable cause) {
    super(message, cause);
  }
}
