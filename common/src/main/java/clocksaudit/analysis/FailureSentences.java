package clocksaudit.analysis;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.KindTally;
import clocksaudit.tally.Observation;
import clocksaudit.tally.Reversal;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says how a solver fails, and on which boards. It reads only what the tally has counted over every
 * mismatch, so each sentence is true of all the mismatches that it speaks of.
 */
public final class FailureSentences {
  private static final int MAX_KINDS = 3;

  private final Tally tally;
  private final FailingBoards boards;

  /** The tally has at least one mismatch, and is complete if it covers the whole problem. */
  public FailureSentences(Problem problem, Tally tally, boolean complete) {
    this.tally = tally;
    this.boards = new FailingBoards(problem, tally.statesByDistance().counts(), complete);
  }

  /** Whether the sentences say just which boards fail, so that no pattern could add to them. */
  public boolean namesTheBoards() {
    return boards.exactDescription(tally.mismatchesByDistance().counts()).isPresent();
  }

  public List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    Optional<String> constant = sameOutput();
    String failsOn =
        "Fails on %s.".formatted(boards.describe(tally.mismatchesByDistance().counts()));
    if (constant.isPresent()
        && !isBlankAndMalformed(constant.get())
        && tally.kinds().keySet().stream().noneMatch(MismatchKind::isAboutTheRun)) {
      String output = constant.get().isEmpty() ? "no moves" : Text.quote(constant.get());
      return List.of(
          failsOn,
          (isAlwaysTheSame()
                  ? "It gave the same answer every time: %s."
                  : "Its answer is the same on all that fail: %s.")
              .formatted(output));
    }
    if (tally.kinds().size() > 1 && namesTheBoards()) {
      sentences.add(failsOn);
    }
    List<Map.Entry<MismatchKind, KindTally>> kinds = new ArrayList<>(tally.kinds().entrySet());
    kinds.sort(Comparator.comparingLong(kind -> -kind.getValue().count()));
    kinds.stream()
        .limit(MAX_KINDS)
        .forEach(kind -> sentences.addAll(about(kind.getKey(), kind.getValue())));
    long others = kinds.stream().skip(MAX_KINDS).mapToLong(kind -> kind.getValue().count()).sum();
    if (others > 0) {
      sentences.add("Fails in other ways on %s.".formatted(Text.count(others, "more board")));
    }
    return sentences;
  }

  private boolean isBlankAndMalformed(String output) {
    return output.isEmpty() && tally.kinds().containsKey(MismatchKind.MALFORMED);
  }

  private Optional<String> sameOutput() {
    Set<Optional<String>> outputs =
        tally.kinds().values().stream()
            .map(kind -> kind.shared(Observation.Type.OUTPUT))
            .collect(Collectors.toSet());
    return outputs.size() == 1 && tally.mismatches() > 1
        ? outputs.iterator().next()
        : Optional.empty();
  }

  /**
   * A solver that says "impossible" to every solvable state has said so to those that it passed
   * too.
   */
  private boolean isAlwaysTheSame() {
    return tally.mismatches() == tally.states()
        || (tally.kinds().keySet().equals(Set.of(MismatchKind.MISSED_SOLUTION))
            && tally.mismatches() == tally.solvableStates());
  }

  private List<String> about(MismatchKind kind, KindTally failures) {
    String what =
        switch (kind) {
          case TIMED_OUT -> "Runs past the time limit";
          case OUT_OF_MEMORY -> "Runs out of memory";
          case TOO_MUCH_OUTPUT -> "Gives an answer of more than 1 MiB";
          case CRASHED -> "Crashes";
          case MALFORMED ->
              failures.shared(Observation.Type.NO_OUTPUT).isPresent()
                  ? "Gives no answer"
                  : "Gives an answer that is not in the required format";
          case MISSED_SOLUTION -> "Wrongly says that there is no solution";
          case WRONG_ANSWER -> wrongAnswer(failures);
          case NOT_SHORTEST -> "Uses more moves than it needs";
          case WRONG_COUNT -> "Gives the wrong number of moves";
          case NOT_LOWEST ->
              failures.shared(Observation.Type.REORDERED).isPresent()
                  ? "Gives the right moves in the wrong order"
                  : "Gives a shortest answer, but not the one that the problem asks for,";
        };
    String cause =
        failures.shared(Observation.Type.CAUSE).map(text -> " (" + text + ")").orElse("");
    String sentence =
        "%s on %s%s.".formatted(what, boards.describe(failures.byDistance().counts()), cause);
    Optional<String> remark =
        Stream.of(Observation.Type.values())
            .flatMap(
                type ->
                    failures
                        .shared(type)
                        .flatMap(text -> remark(kind, failures, type, text))
                        .stream())
            .findFirst();
    return Stream.concat(Stream.of(sentence), remark.stream()).toList();
  }

  /**
   * Where the problem limits the moves, an answer can be wrong although its moves solve the board.
   */
  private String wrongAnswer(KindTally failures) {
    if (failures.shared(Observation.Type.OUTPUT).filter(String::isEmpty).isPresent()) {
      return "Gives no moves";
    }
    return boards.isLimited() ? "Gives a wrong answer" : "Gives wrong moves";
  }

  private static Optional<String> remark(
      MismatchKind kind, KindTally failures, Observation.Type type, String text) {
    // A constant output may contain the right answer by accident: -1 looks like the prompt - and
    // the answer 1.
    boolean varies = failures.shared(Observation.Type.OUTPUT).isEmpty();
    String quoted = Text.quote(Text.trim(text));
    return Optional.ofNullable(
        switch (type) {
          case RIGHT_ANSWER ->
              switch (kind) {
                case CRASHED ->
                    "On those boards it prints a right answer first, but it must also end with exit status 0.";
                case TIMED_OUT ->
                    "On those boards it prints a right answer, but does not end in time.";
                case MALFORMED ->
                    "On those boards its answers are right, apart from their white space.";
                default -> null;
              };
          case UTF_16 ->
              "On those boards its answers are right, but written in UTF-16. A judge reads plain ASCII.";
          case NUL_BYTES ->
              "On those boards its answers are right, but come with NUL bytes, such as the one that ends a C string.";
          case NO_SPACES ->
              "On those boards its answers are right, but lack the spaces between the numbers.";
          case TEXT_BEFORE ->
              varies
                  ? "On those boards its answers are right, but it prints %s before each. Prompts belong on stderr."
                      .formatted(quoted)
                  : null;
          case TEXT_AFTER ->
              varies
                  ? "On those boards its answers are right, but it prints %s after each. Debug text belongs on stderr."
                      .formatted(quoted)
                  : null;
          case REVERSED ->
              "On those boards its answers would be right "
                  + switch (Reversal.valueOf(text)) {
                    case DIRECTIONS ->
                        "with each direction reversed. A move names the way that the blank goes.";
                    case ORDER -> "in reverse order.";
                    case BOTH ->
                        "in reverse order and with each direction reversed. It gives the path from the solved board.";
                  };
          case LETTER_CASE -> "On those boards only the letter case differs from a right answer.";
          case OFF_BY ->
              failures.count() == 1
                  ? null
                  : "On those boards its count of moves is always %s too %s."
                      .formatted(
                          Math.abs(Integer.parseInt(text)), text.startsWith("-") ? "low" : "high");
          case TOO_FEW -> "On those boards it claims fewer moves than are possible.";
          case CAUSE, OUTPUT, REORDERED, NO_OUTPUT -> null;
        });
  }
}
