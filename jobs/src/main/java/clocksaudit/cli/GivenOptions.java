package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** What was typed on the command line, as against what has its default. */
record GivenOptions(ParseResult parsed) {
  static GivenOptions of(@Nullable CommandSpec spec) {
    return new GivenOptions(requireNonNull(spec).commandLine().getParseResult());
  }

  boolean has(String option) {
    return parsed.hasMatchedOption(option);
  }

  /** Refuses the first of these options that was typed, with these words after its name. */
  void refuse(List<String> options, String why) {
    options.forEach(option -> BadInputException.require(!has(option), option + " " + why));
  }

  boolean hasDashes() {
    return parsed.originalArgs().contains("--");
  }

  String command() {
    return parsed.commandSpec().name();
  }

  /** Finds the value with this name, ignoring letter case and reading an underscore as a hyphen. */
  static <T> Optional<T> findByName(T[] choices, String name) {
    return Stream.of(choices)
        .filter(choice -> choice.toString().equalsIgnoreCase(name.replace('_', '-')))
        .findFirst();
  }
}
