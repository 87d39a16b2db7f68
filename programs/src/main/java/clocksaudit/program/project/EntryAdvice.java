package clocksaudit.program.project;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the values of --entry that would give most of a class's works a file to grade. They are
 * only ever offered to the teacher.
 */
public final class EntryAdvice {
  private final List<List<SourceFile>> works;
  private final Harness harness;

  /**
   * For each name in lower case: the different contents that it has, and how many files have it.
   */
  private final Map<String, Set<String>> versions = new HashMap<>();

  private final Map<String, Integer> copies = new HashMap<>();

  public EntryAdvice(List<List<SourceFile>> works, Harness harness) {
    this.works = works;
    this.harness = harness;
    for (List<SourceFile> work : works) {
      for (SourceFile source : harness.studentsSources(work)) {
        versions.computeIfAbsent(nameOf(source), name -> new HashSet<>()).add(source.contentHash());
        copies.merge(nameOf(source), 1, Integer::sum);
      }
    }
  }

  /**
   * The entries to give in place of the present ones. There are none unless they settle some work,
   * and leave the file of every other work as it is.
   */
  public List<String> betterThan(List<String> present) {
    List<FileChoice> before = choices(present);
    List<String> settling = namesThatSettle(before);
    List<String> kept =
        before.stream()
            .filter(FileChoice.Chosen.class::isInstance)
            .map(choice -> nameOf(((FileChoice.Chosen) choice).file()))
            .toList();
    return Stream.of(
            Stream.concat(settling.stream(), kept.stream()),
            Stream.concat(kept.stream(), settling.stream()))
        .map(names -> names.distinct().toList())
        .filter(entries -> onlySettles(before, choices(entries), settling))
        .findFirst()
        .orElse(List.of());
  }

  private List<FileChoice> choices(List<String> entries) {
    return works.stream().map(work -> FileChoice.of(work, harness, entries)).toList();
  }

  /** Each work in doubt names its likeliest file. The names that most works have come first. */
  private List<String> namesThatSettle(List<FileChoice> choices) {
    Comparator<String> likeliestFirst =
        Comparator.comparing((String name) -> requireNonNull(copies.get(name)))
            .thenComparing(name -> requireNonNull(versions.get(name)).size())
            .reversed();
    SortedSet<String> settling = new TreeSet<>(likeliestFirst.thenComparing(name -> name));
    for (FileChoice choice : choices) {
      if (choice instanceof FileChoice.Doubt doubt) {
        List<String> names =
            doubt.candidates().stream()
                .filter(file -> !file.looksLikeATest())
                .map(EntryAdvice::nameOf)
                .filter(name -> !isAStarterFile(name))
                .sorted(likeliestFirst)
                .toList();
        if (names.size() == 1
            || (names.size() > 1 && likeliestFirst.compare(names.get(0), names.get(1)) < 0)) {
          settling.add(names.get(0));
        }
      }
    }
    return List.copyOf(settling);
  }

  /** A file that several students have, all with the same content, was handed out to them. */
  private boolean isAStarterFile(String name) {
    return requireNonNull(copies.get(name)) > 1 && requireNonNull(versions.get(name)).size() == 1;
  }

  private static boolean onlySettles(
      List<FileChoice> before, List<FileChoice> after, List<String> settling) {
    boolean settlesAny = false;
    for (int i = 0; i < before.size(); i++) {
      if (before.get(i) instanceof FileChoice.Doubt) {
        if (after.get(i) instanceof FileChoice.Chosen chosen) {
          if (!settling.contains(nameOf(chosen.file()))) {
            return false;
          }
          settlesAny = true;
        }
      } else if (!before.get(i).equals(after.get(i))) {
        return false;
      }
    }
    return settlesAny;
  }

  private static String nameOf(SourceFile file) {
    return file.name().toLowerCase(Locale.ROOT);
  }
}
