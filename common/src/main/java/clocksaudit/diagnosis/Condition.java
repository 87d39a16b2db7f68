package clocksaudit.diagnosis;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.io.Serializable;
import java.util.List;

/** That one of a state's {@link Traits} has one of some values, which are ascending. */
public record Condition(int trait, List<Integer> values) implements Serializable {
  public boolean holds(int[] traits) {
    return values.contains(traits[trait]);
  }

  long count(TraitCounts counts) {
    return values.stream().mapToLong(value -> counts.count(trait, value)).sum();
  }

  /** Words that follow "the state has". */
  String describe(Puzzle puzzle) {
    if (trait < puzzle.dials()) {
      return "dial %s at %s"
          .formatted(
              puzzle.dialName(trait),
              Text.list(values.stream().map(puzzle.faces()::get).toList(), "or"));
    }
    if (trait < Traits.lengthTrait(puzzle)) {
      int move = trait - puzzle.dials() + 1;
      String times =
          values.equals(List.of(1)) ? "once" : "exactly " + Text.list(values, "or") + " times";
      return values.equals(List.of(0))
          ? "a right answer without move " + move
          : "a right answer that uses move %d %s".formatted(move, times);
    }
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
