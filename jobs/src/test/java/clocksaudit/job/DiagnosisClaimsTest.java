package clocksaudit.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.DuckDb;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Hash;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.solvers.BuiltInSolver;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Audits solvers with random faults, and checks each sentence of the diagnosis against the stored
 * tables.
 */
@Timeout(600)
class DiagnosisClaimsTest {
  private static final Problem PROBLEM = Problem.of(PuzzleFile.load("lights-out-4x4"));
  private static final int SEEDS = 48;
  private static final Map<String, String> KINDS =
      Map.of(
          "Fails", "true",
          "Crashes", "kind = 'crashed'",
          "Gives an answer that is not in the required format", "kind = 'malformed'",
          "Wrongly says that there is no solution", "kind = 'missed_solution'",
          "Gives wrong moves", "kind = 'wrong_answer'",
          "Uses more moves than it needs", "kind = 'not_shortest'",
          "Gives the right moves in the wrong order",
              "kind = 'not_lowest' and list_sort(split(actual, ' ')) = list_sort(split(expected, ' '))",
          "Gives a shortest answer, but not the one that the problem asks for,",
              "kind = 'not_lowest'");

  @TempDir Path folder;
  private Path report;
  private String subject;

  /** One way to go wrong, on one set of states. */
  private record Fault(int where, int how, int parameter) implements Serializable {
    boolean hits(long state, int distance) {
      return switch (where) {
        case 0 -> distance == 0;
        case 1 -> distance < 0;
        case 2 -> distance > parameter % 4;
        case 3 -> distance == 1 + parameter % 5;
        case 4 -> (state >> parameter % 14 & 7) == 5;
        case 5 -> distance >= 0 && Math.floorMod(Hash.mix(state), 3) == 0;
        case 6 -> Math.floorMod(Hash.mix(state + parameter), 500) == 0;
        default -> true;
      };
    }

    void spoil(long state, Answer answer) {
      switch (how) {
        case 0 -> throw new IllegalStateException();
        case 1 -> throw state % 97 == 0 ? new ArithmeticException() : new IllegalStateException();
        case 2 -> answer.setImpossible();
        case 3 -> {
          answer.clear();
          answer.add(0, 1);
        }
        case 4 -> {
          if (answer.isMoves()) {
            answer.add(15, 2);
          }
        }
        case 5 ->
            answer.setFault(
                MismatchKind.MALFORMED,
                (state % 211 == 0 && parameter % 2 == 0 ? "? " : "moves: ") + answer.text());
        default -> {
          int[] moves = IntStream.range(0, answer.length()).map(answer::move).toArray();
          if (moves.length > 1) {
            answer.clear();
            IntStream.range(0, moves.length)
                .forEach(i -> answer.add(moves[moves.length - 1 - i], 1));
          }
        }
      }
    }
  }

  @Test
  void everyClaimHoldsForAllTheMismatchesThatItSpeaksOf() throws Exception {
    Distances distances = Algebra.of(PROBLEM);
    StringBuilder said = new StringBuilder();
    for (int seed = 0; seed < SEEDS; seed++) {
      said.append(checkedDiagnosis(seed, distances)).append('\n');
    }
    // A diagnosis that said nothing would make no false claim either.
    assertThat(said)
        .contains(
            KINDS.keySet().stream()
                .filter(kind -> !kind.startsWith("Gives a shortest"))
                .map(kind -> kind + " on ")
                .toList())
        .contains(
            "Every failing board has",
            "such boards that were tried fail.",
            "such boards that were tried, ",
            "It gave the same answer every time",
            "Its answer is the same on all that fail",
            "before each.",
            "2 too high.",
            " in row ");
  }

  private String checkedDiagnosis(int seed, Distances distances) throws Exception {
    Random random = new Random(Hash.mix(seed));
    List<Fault> faults =
        Stream.generate(() -> new Fault(random.nextInt(8), random.nextInt(7), random.nextInt(100)))
            .limit(1 + seed % 2)
            .toList();
    SolverSpec solver =
        new BuiltInSolver(
            "model",
            problem -> {
              Solver right = BuiltIn.ENUMERATION.solver(problem);
              return (state, answer) -> {
                right.solve(state, answer);
                int distance = answer.isImpossible() ? -1 : answer.length();
                faults.stream()
                    .filter(fault -> fault.hits(state, distance))
                    .findFirst()
                    .ifPresent(fault -> fault.spoil(state, answer));
              };
            });
    Path work = Files.createDirectory(folder.resolve("seed-" + seed));
    SerialAudit audit =
        SerialAudit.of(
            PROBLEM, distances, solver, seed % 6 == 0 ? StopLimits.UNLIMITED : 3000, work);
    if (audit.ledger().tally().mismatches() == 0) {
      return "";
    }
    report = work.resolve("report");
    audit.writeTables(report);
    String diagnosis = audit.diagnosis();
    for (String sentence : diagnosis.split("(?<=\\.) (?=[A-Z\\d])", -1)) {
      assertThat(holds(sentence)).as("'%s' in '%s' for %s", sentence, diagnosis, faults).isTrue();
    }
    return diagnosis;
  }

  /** A sentence of any other form fails the test, so that no claim goes unchecked. */
  private boolean holds(String sentence) throws SQLException {
    Matcher m;
    if ((m = match("(.*) on (.*?)(?: \\((\\w+)\\))?\\.", sentence)) != null
        && KINDS.containsKey(m.group(1))) {
      subject = "kind is not null and " + KINDS.get(m.group(1));
      return boardsAre(m.group(2))
          && (m.group(3) == null || all(subject, "detail like '%." + m.group(3) + "'"));
    } else if ((m =
            match(
                "(It gave the same answer every time|Its answer is the same on all that fail): (?:'(.*)'|no moves)\\.",
                sentence))
        != null) {
      String answer = "'" + Objects.toString(m.group(2), "") + "'";
      return all("kind is not null", "actual = " + answer)
          && (!m.group(1).endsWith("time")
              || all("kind is null", "coalesce(moves, 'impossible') = " + answer));
    } else if ((m =
            match(
                "On those boards its answers are right, but it prints '(.*)' before each\\.",
                sentence))
        != null) {
      return all(subject, "actual = '" + m.group(1) + " ' || expected");
    } else if ((m =
            match(
                "(?:Every failing board has|([\\d,]+) of the ([\\d,]+) failing boards have) (.*)\\.",
                sentence))
        != null) {
      subject = conditions(m.group(3));
      long failures = count("kind is not null");
      return count("kind is not null and " + subject)
              == (m.group(1) == null ? failures : number(m.group(1)))
          && (m.group(2) == null || number(m.group(2)) == failures);
    } else if ((m =
            match(
                "(?:All|Of the) ([\\d,]+) such boards that were tried(?:, ([\\d,]+))? fail.*",
                sentence))
        != null) {
      // Only a failing state's right moves are stored, so the states that use a move cannot be
      // counted here.
      return (subject.contains("expected") || count(subject) == number(m.group(1)))
          && count("kind is not null and " + subject)
              == number(m.group(m.group(2) == null ? 1 : 2));
    }
    m = match("On those boards its count of moves is always (\\d+) too high\\.", sentence);
    return m != null
        ? all(subject, "len(split(actual, ' ')) = distance + " + m.group(1))
        : sentence.equals("Prompts belong on stderr.");
  }

  private boolean boardsAre(String words) throws SQLException {
    Matcher m = match("([\\d,]+) of the ([\\d,]+) (.*)", words);
    if (m != null) {
      String among = boards(m.group(3));
      return count(subject) == number(m.group(1))
          && count(among) == number(m.group(2))
          && all(subject, among);
    }
    String boards =
        Stream.of(words.split(", and ")).map(DiagnosisClaimsTest::boards).collect(joining(" or "));
    return all(subject, boards) && all(boards, subject);
  }

  private static String boards(String words) {
    String phrase =
        words
            .replace("every ", "")
            .replace(" tried", "")
            .replace("boards", "board")
            .replace("one move", "1 moves");
    Matcher m = match("board that needs (more than|at least|exactly) (\\d+) moves", phrase);
    return m != null
        ? "distance "
            + Map.of("more than", "> ", "at least", ">= ", "exactly", "= ").get(m.group(1))
            + m.group(2)
        : Map.of(
                "board",
                "true",
                "the already solved board",
                "distance = 0",
                "unsolvable board",
                "distance < 0",
                "solvable board",
                "distance >= 0")
            .get(phrase);
  }

  private static String conditions(String words) {
    List<String> conditions = new ArrayList<>();
    for (String phrase :
        words
            .replace("a right answer that uses ", "")
            .split("(, | and )(?=[a-z]|\\d in row)", -1)) {
      Matcher m;
      if ((m = match("(\\d) in row (\\d) column (\\d)", phrase)) != null) {
        conditions.add(
            "split(board, ' ')[%d] = '%s'"
                .formatted(4 * (number(m.group(2)) - 1) + number(m.group(3)), m.group(1)));
      } else if ((m = match("move (\\d+) (once|not at all)", phrase)) != null) {
        conditions.add(
            "list_contains(split(expected, ' '), '%s') = %s"
                .formatted(m.group(1), m.group(2).equals("once")));
      } else {
        String lengths =
            phrase
                .replaceAll("either |a right answer of | moves?", "")
                .replace("no solution", "-1")
                .replaceAll("(\\d+) or more", "$1 to 99")
                .replace(", ", " or ");
        conditions.add(
            Stream.of(lengths.split(" or "))
                .map(
                    part ->
                        part.contains("to")
                            ? "distance between " + part.replace("to", "and")
                            : "distance = " + part)
                .collect(joining(" or ", "(", ")")));
      }
    }
    return String.join(" and ", conditions);
  }

  private boolean all(String which, String condition) throws SQLException {
    return count("(%s) and not coalesce(%s, false)".formatted(which, condition)) == 0;
  }

  /** Counts among all judged states. A state that passed has the distance of its own answer. */
  private long count(String condition) throws SQLException {
    return number(
        DuckDb.query(
                report,
                """
        select count(*) from (
          select s.dials as board, moves, kind, expected, actual, detail,
            coalesce(case when kind is null then length else bfs_distance end, -1) as distance
          from {solutions} s left join {mismatches} using (state))
        where\s"""
                    + condition)
            .get(0));
  }

  private static long number(String text) {
    return Long.parseLong(text.replace(",", ""));
  }

  private static Matcher match(String pattern, String text) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    return matcher.matches() ? matcher : null;
  }
}
