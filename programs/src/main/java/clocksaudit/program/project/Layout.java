package clocksaudit.program.project;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How the names in a download show whose work they are. A pattern's groups {@code name} and {@code
 * id} give the student, {@code file} the name that the student gave the file, and {@code attempt}
 * when it was handed in.
 */
public enum Layout {
  // Blackboard's names can fit Canvas's form too, so it comes first.
  BLACKBOARD("(?<name>.+?)(?<id>)_attempt_(?<attempt>\\d{4}(?:-\\d\\d){5})(?:_(?<file>.+)|\\.txt)"),
  // A group that Moodle has made by itself has no id.
  MOODLE("(?<name>.+?)(?<id>_\\d+|)(?<attempt>)_assignsubmission_[a-z\\d]+(?:_(?<file>.+)?)?"),
  CANVAS(
      "(?:LATE_)?(?<name>anon)(?<id>_[^_]+)(?<attempt>)_(?:\\d+_(?<file>.+)|(?:text|link)\\.html)",
      "(?<name>.+?)(?:_LATE)?(?<id>_\\d+)(?<attempt>)_(?:\\d+_(?<file>.+)|(?:text|link)\\.html)"),
  PLAIN;

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<Pattern> forms;

  /** The file is empty for a student's own folder, and for a note that the platform has added. */
  record Name(String student, String attempt, String file) {}

  Layout(String... forms) {
    this.forms = Stream.of(forms).map(form -> Pattern.compile(form, Pattern.DOTALL)).toList();
  }

  /** What an entry's name says, if it has this layout's form. Only Moodle makes folders. */
  Optional<Name> read(Entry entry) {
    return forms.stream()
        .filter(form -> this == MOODLE || !(entry instanceof Entry.Folder))
        .map(form -> form.matcher(entry.name()))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            parts ->
                new Name(
                    parts.group("name") + parts.group("id"),
                    parts.group("attempt"),
                    requireNonNullElse(parts.group("file"), "")));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
