package clocksaudit.analysis;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.referee.Distances;
import clocksaudit.text.Text;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * Says which boards fail, from their distances alone.
 *
 * @param judged how many states were judged at each distance
 * @param complete whether those are all the states of the problem
 */
record FailingBoards(Problem problem, SortedMap<Integer, Long> judged, boolean complete) {
  /** Words such as "every unsolvable board" or "12 of the 512 boards". */
  String describe(SortedMap<Integer, Long> failing) {
    return exactDescription(failing).orElseGet(() -> describeByCount(failing));
  }

  /**
   * Words for the failing boards that fit all of them and no other judged board, if there are any.
   */
  Optional<String> exactDescription(SortedMap<Integer, Long> failing) {
    if (!judged.entrySet().containsAll(failing.entrySet())) {
      return Optional.empty();
    } else if (failing.keySet().equals(Set.of(0)) && (complete || problem.goalCount() == 1)) {
      return Optional.of(
          problem.goalCount() == 1 ? "the already solved board" : "every already solved board");
    } else if (sum(failing) == 1) {
      return Optional.empty();
    } else if (failing.equals(judged)) {
      return Optional.of("every board" + tried());
    }
    SortedMap<Integer, Long> solvable = failing.headMap(Distances.UNSOLVABLE);
    String unsolvable = "every " + unsolvable("board");
    if (solvable.isEmpty()) {
      return Optional.of(unsolvable);
    }
    return solvableBoards(solvable)
        .map(boards -> "every " + boards + (solvable.equals(failing) ? "" : ", and " + unsolvable));
  }

  private Optional<String> solvableBoards(SortedMap<Integer, Long> failing) {
    SortedMap<Integer, Long> nearer = judged.headMap(failing.firstKey());
    String board = "board" + tried();
    if (failing.equals(judged.subMap(failing.firstKey(), Distances.UNSOLVABLE))) {
      if (nearer.isEmpty()) {
        return Optional.of(solvable("board"));
      }
      if (nearer.lastKey() > 0 && sum(failing) < Diagnosis.FEWEST_FAILURES) {
        return Optional.empty();
      }
      String upTo = isLimited() ? " and at most " + problem.rules().longest() : "";
      return Optional.of(
          nearer.lastKey() == 0
              ? board + " that needs at least one move" + upTo
              : board + " that needs more than " + moves(nearer.lastKey()) + upTo);
    }
    return failing.size() == 1
            && failing.firstKey() > 0
            && sum(failing) >= Diagnosis.FEWEST_FAILURES
        ? Optional.of(board + " that needs exactly " + moves(failing.firstKey()))
        : Optional.empty();
  }

  private String describeByCount(SortedMap<Integer, Long> failing) {
    long solvable = sum(judged.headMap(Distances.UNSOLVABLE));
    long among = sum(judged);
    String boards = "boards" + tried();
    if (failing.keySet().equals(Set.of(0))) {
      return Text.count(sum(failing), "already solved board");
    } else if (failing.firstKey() == Distances.UNSOLVABLE) {
      among -= solvable;
      boards = unsolvable("boards");
    } else if (failing.lastKey() < Distances.UNSOLVABLE && solvable < among) {
      among = solvable;
      boards = solvable("boards");
    }
    return among == 1
        ? (failing.firstKey() == Distances.UNSOLVABLE
            ? "the one " + unsolvable("board")
            : "one board")
        : "%s of the %s %s".formatted(Text.count(sum(failing)), Text.count(among), boards);
  }

  private String unsolvable(String noun) {
    return isLimited()
        ? noun
            + tried()
            + " that cannot be solved in "
            + moves(problem.rules().longest())
            + " or fewer"
        : "unsolvable " + noun + tried();
  }

  private String solvable(String noun) {
    return isLimited()
        ? noun
            + tried()
            + " that can be solved in "
            + moves(problem.rules().longest())
            + " or fewer"
        : "solvable " + noun + tried();
  }

  /** Under a limit on moves, the states beyond it count as unsolvable. */
  boolean isLimited() {
    return problem.rules().longest() != Rules.NO_MOVE_LIMIT;
  }

  private String tried() {
    return complete ? "" : " tried";
  }

  private static String moves(int count) {
    return count == 1 ? "one move" : count + " moves";
  }

  private static long sum(Map<Integer, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
