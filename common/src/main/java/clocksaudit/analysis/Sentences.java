package clocksaudit.analysis;

import static java.util.stream.Collectors.joining;

import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts an analysis into the sentences of a summary's diagnosis. */
public final class Sentences {

  private final Problem problem;

  public Sentences(Problem problem) {
    this.problem = problem;
  }

  /**
   * How a solver fails, and on which boards.
   *
   * @param complete whether the tally covers the whole problem
   * @param patterns null if none were looked for
   */
  public String of(
      Tally tally, boolean complete, @Nullable Diagnosis patterns, List<TestCase> cases) {
    FailureSentences failures = new FailureSentences(problem, tally, complete);
    List<String> sentences = new ArrayList<>(failures.sentences());
    if (patterns != null && !failures.namesTheBoards()) {
      sentences.add(of(patterns));
    }
    sentences.add(of(cases));
    return sentences.stream().filter(sentence -> !sentence.isEmpty()).collect(joining(" "));
  }

  /** What the failing states share, or nothing. */
  public String of(Diagnosis diagnosis) {
    Diagnosis.Group pattern = diagnosis.pattern();
    if (pattern == null) {
      return "";
    }
    String shared =
        "Every failing board has %s."
            .formatted(conditions(pattern.conditions(), diagnosis.judgedLengths()));
    if (pattern.judged() == null) {
      return shared;
    }
    String rate =
        diagnosis.failures() == pattern.judged()
            ? "All %s such boards that were tried fail.".formatted(Text.count(pattern.judged()))
            : "Of the %s such boards that were tried, %s fail (%s)."
                .formatted(
                    Text.count(pattern.judged()),
                    Text.count(diagnosis.failures()),
                    Text.percent(diagnosis.failures(), pattern.judged()));
    return shared + " " + rate;
  }

  /** Words that follow "the state has". */
  private String conditions(List<Condition> conditions, List<Integer> judgedLengths) {
    List<String> phrases = new ArrayList<>();
    String firstMove = "a right answer that uses ";
    for (Condition condition : conditions) {
      switch (condition.trait().sort()) {
        case CELL ->
            phrases.add(
                problem
                    .puzzle()
                    .describe(
                        condition.trait().index(), condition.values(), problem.format().symbols()));
        case MOVE -> {
          phrases.add(firstMove + move(condition));
          firstMove = "";
        }
        case LENGTH -> phrases.add(length(condition.values(), judgedLengths));
      }
    }
    return Text.list(phrases, "and");
  }

  private String move(Condition condition) {
    List<Integer> values = condition.values();
    String times =
        values.equals(List.of(1)) ? "once" : "exactly " + Text.list(values, "or") + " times";
    return "move %s %s"
        .formatted(
            problem.format().moveName(condition.trait().index()),
            values.equals(List.of(0)) ? "not at all" : times);
  }

  /** A length that was never judged leaves no gap in a range. */
  private static String length(List<Integer> values, List<Integer> judged) {
    List<Integer> lengths = values.stream().filter(value -> value != Distances.UNSOLVABLE).toList();
    if (lengths.isEmpty()) {
      return "no solution";
    }
    int least = lengths.get(0);
    int most = lengths.get(lengths.size() - 1);
    String range;
    if (Collections.indexOfSubList(judged, lengths) < 0) {
      range = Text.list(lengths, "or") + " moves";
    } else if (least > 0 && least < most && most == judged.get(judged.size() - 1)) {
      range = least + " or more moves";
    } else {
      range = (least == most ? "" : least + " to ") + Text.count(most, "move");
    }
    return (lengths.size() < values.size() ? "either no solution or " : "")
        + "a right answer of "
        + range;
  }

  /** Says so if the simplest failures depend on the states before them, and otherwise nothing. */
  private static String of(List<TestCase> cases) {
    long afterOthers =
        cases.stream().filter(test -> Boolean.TRUE.equals(test.rightAlone())).count();
    if (afterOthers == 0) {
      return "";
    }
    return "It gets %s right when each is the only case in the input, and wrong when they come after others."
        .formatted(
            afterOthers == cases.size() ? "the simplest of these boards" : "some of these boards");
  }
}
