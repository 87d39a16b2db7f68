package clocksaudit.tally;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A fact about one mismatch that others may share. A tally keeps only those that hold for every
 * mismatch of a kind, so whatever a diagnosis says from them is true of all.
 *
 * @param text the words that the fact is about, if it has any
 */
public record Observation(Type type, String text) implements Serializable {
  private static final int MAX_EXTRA_TEXT = 200;
  private static final int ONE_DIGIT = 9;

  /** What can be observed. */
  public enum Type {
    /** The text is the mismatch's cause. */
    CAUSE,
    /** The text is the whole output. */
    OUTPUT,
    /** The output is the right answer, apart from any white space. */
    RIGHT_ANSWER,
    UTF_16,
    NUL_BYTES,
    /** The output is the right answer without its spaces. */
    NO_SPACES,
    /** The output is this text, and then the right answer. */
    TEXT_BEFORE,
    TEXT_AFTER,
    /** The moves are those of the right answer, in another order. */
    REORDERED,
    /** The text is the name of the {@link Reversal} that explains the output. */
    REVERSED,
    /** The program printed nothing. */
    NO_OUTPUT,
    /** The output is the right answer in another letter case. */
    LETTER_CASE,
    /** The text is by how many moves its count exceeds the right one, and may be negative. */
    OFF_BY,
    /** Its count is less than the right one. */
    TOO_FEW
  }

  /** All that hold for this mismatch, in the order of the enum. */
  static List<Observation> of(Referee referee, Mismatch mismatch) {
    String output = requireNonNullElse(mismatch.actual(), "");
    List<Observation> candidates = new ArrayList<>();
    for (Type type : Type.values()) {
      IntStream lengths = IntStream.rangeClosed(1, Math.min(output.length(), MAX_EXTRA_TEXT));
      Stream<String> texts =
          switch (type) {
            case CAUSE -> Stream.ofNullable(mismatch.cause());
            case OUTPUT -> Stream.of(output);
            case REVERSED -> Stream.of(Reversal.values()).map(Reversal::name);
            case TEXT_BEFORE -> lengths.mapToObj(length -> output.substring(0, length));
            case TEXT_AFTER ->
                lengths.mapToObj(length -> output.substring(output.length() - length));
            case OFF_BY -> Stream.of(Integer.toString(excess(referee, mismatch)));
            default -> Stream.of("");
          };
      texts.forEach(text -> candidates.add(new Observation(type, text)));
    }
    return candidates.stream().filter(candidate -> candidate.holds(referee, mismatch)).toList();
  }

  boolean holds(Referee referee, Mismatch mismatch) {
    String output = mismatch.wholeOutput().orElse(null);
    if (output == null) {
      // Nothing is known of output that is missing or may have been cut.
      return type == Type.CAUSE
          ? text.equals(mismatch.cause())
          : type == Type.NO_OUTPUT && mismatch.actual() == null;
    }
    Predicate<String> isRight = changed -> referee.judgeOutput(mismatch.state(), changed) == null;
    boolean malformed = mismatch.kind() == MismatchKind.MALFORMED;
    return switch (type) {
      case CAUSE -> text.equals(mismatch.cause());
      case OUTPUT -> text.equals(output);
      case REVERSED -> Reversal.valueOf(text).explains(referee, mismatch.state(), output);
      case RIGHT_ANSWER -> isRight.test(output);
      case NO_OUTPUT -> false;
      case LETTER_CASE ->
          malformed
              && !output.equals(mismatch.expected())
              && (output.equalsIgnoreCase(mismatch.expected())
                  || isRight.test(output.toLowerCase(Locale.ROOT))
                  || isRight.test(output.toUpperCase(Locale.ROOT)));
      case OFF_BY -> !text.equals("0") && text.equals(Integer.toString(excess(referee, mismatch)));
      case TOO_FEW -> excess(referee, mismatch) < 0;
      case UTF_16 ->
          malformed
              && output.matches("(?s)\uFFFD{2}.*|(.\0){2,}|(\0.){2,}\0?")
              && isRight.test(output.replaceAll("[\0\uFFFD]", ""));
      case NUL_BYTES ->
          malformed && output.contains("\0") && isRight.test(output.replace("\0", ""));
      case NO_SPACES ->
          (malformed || referee.problem().puzzle().moveCount() <= ONE_DIGIT)
              && !output.equals(mismatch.expected())
              && output.replaceAll("\\s", "").equals(mismatch.expected().replaceAll("\\s", ""))
              && words(output).size() < words(mismatch.expected()).size();
      case TEXT_BEFORE ->
          malformed && output.startsWith(text) && isRight.test(output.substring(text.length()));
      case TEXT_AFTER ->
          malformed
              && output.endsWith(text)
              && isRight.test(output.substring(0, output.length() - text.length()));

      case REORDERED ->
          mismatch.kind() == MismatchKind.NOT_LOWEST
              && Arrays.equals(uses(referee, output), uses(referee, mismatch.expected()));
    };
  }

  /** By how much its count of moves exceeds the right one, or 0 if that is not what is wrong. */
  private static int excess(Referee referee, Mismatch mismatch) {
    boolean isAboutTheCount =
        mismatch.kind() == MismatchKind.WRONG_COUNT || mismatch.kind() == MismatchKind.NOT_SHORTEST;
    return mismatch
        .wholeOutput()
        .filter(output -> isAboutTheCount && mismatch.bfsDistance() != null)
        .flatMap(referee.problem().format()::readOne)
        .map(answer -> answer.count() - mismatch.distance())
        .orElse(0);
  }

  private static List<String> words(String text) {
    return Stream.of(text.split("\\s+")).sorted().toList();
  }

  private static int[] uses(Referee referee, String output) {
    Answer answer = referee.problem().format().readOne(output).orElseGet(Answer::new);
    return answer.uses(referee.problem().puzzle().moveCount());
  }
}
