package clocksaudit.diagnosis;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** That one of a state's {@link Traits} has one of some values, which are ascending. */
public record Condition(int trait, List<Integer> values) implements Serializable {
  public boolean holds(int[] traits) {
    return values.contains(traits[trait]);
  }

  long count(TraitCounts counts) {
    return values.stream().mapToLong(value -> counts.count(trait, value)).sum();
  }

  /** Words that follow "the state has", for conditions in the order of their traits. */
  static String describe(Puzzle puzzle, List<Condition> conditions) {
    List<String> phrases = new ArrayList<>();
    String firstMove = "a right answer that uses ";
    for (Condition condition : conditions) {
      if (condition.trait < puzzle.dials()) {
        phrases.add(condition.dial(puzzle));
      } else if (condition.trait < Traits.lengthTrait(puzzle)) {
        phrases.add(firstMove + condition.move(puzzle));
        firstMove = "";
      } else {
        phrases.add(condition.length());
      }
    }
    return Text.list(phrases, "and");
  }

  private String dial(Puzzle puzzle) {
    return "dial %s at %s"
        .formatted(
            puzzle.dialName(trait),
            Text.list(values.stream().map(puzzle.faces()::get).toList(), "or"));
  }

  private String move(Puzzle puzzle) {
    String times =
        values.equals(List.of(1)) ? "once" : "exactly " + Text.list(values, "or") + " times";
    return "move %d %s"
        .formatted(trait - puzzle.dials() + 1, values.equals(List.of(0)) ? "not at all" : times);
  }

  private String length() {
    List<Integer> lengths = values.stream().filter(value -> value != Distances.UNSOLVABLE).toList();
    if (lengths.isEmpty()) {
      return "no solution";
    }
    int least = lengths.get(0);
    int most = lengths.get(lengths.size() - 1);
    String range;
    if (most - least + 1 > lengths.size()) {
      range = Text.list(lengths, "or") + " moves";
    } else {
      range = (least == most ? "" : least + " to ") + Text.count(most, "move");
    }
    return (lengths.size() < values.size() ? "either no solution or " : "")
        + "a right answer of "
        + range;
  }
}
