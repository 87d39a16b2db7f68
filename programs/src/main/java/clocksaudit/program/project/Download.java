package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The students' work in one folder or zip.
 *
 * @param skipped the entries that are no one's work, or are not their last attempt
 * @param isAmbiguous whether its names fit the layout, but may equally be those of several students
 */
public record Download(
    Layout layout, List<Work> works, List<Unpacker.PassedOver> skipped, boolean isAmbiguous) {
  private static final List<String> MADE_BY_PLATFORMS =
      List.of("index.html", "submission_metadata.yml");

  /**
   * Canvas adds a number or a UUID to the name of a file that is handed in again, as in board-1.h,
   * and another each further time.
   */
  private static final Pattern RESUBMITTED =
      Pattern.compile(
          "(?:-(?:\\d{1,2}|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}))+(?=\\.\\w+$)");

  public record Work(String student, Entry entry) {}

  /** Without a given layout, it takes the first whose form more than half of the entries have. */
  public static Download of(Entry top, @Nullable Layout given) throws IOException {
    List<Unpacker.PassedOver> skipped = new ArrayList<>();
    List<Entry> entries = entriesOf(top, skipped);
    Layout layout =
        requireNonNullElse(
            given,
            Stream.of(Layout.values())
                .filter(each -> 2 * countFitting(each, entries) > entries.size())
                .findFirst()
                .orElse(Layout.PLAIN));
    if (layout != Layout.PLAIN && countFitting(layout, entries) == 0) {
      throw new BadInputException(
          "No name in %s has the form of the layout %s. Leave out --layout, or give another."
              .formatted(Text.quote(top.label()), layout));
    }
    List<Work> works = new ArrayList<>();
    Map<String, List<Entry>> byStudent = new TreeMap<>();
    for (Entry entry : entries) {
      layout
          .read(entry)
          .ifPresentOrElse(
              name ->
                  byStudent
                      .computeIfAbsent(name.student(), student -> new ArrayList<>())
                      .add(entry),
              () -> works.add(new Work(entry.name(), entry)));
    }
    for (Map.Entry<String, List<Entry>> student : byStudent.entrySet()) {
      List<Entry> files = filesOf(student.getValue(), layout, skipped);
      String label = top.label() + "/" + student.getKey();
      works.add(
          new Work(
              student.getKey(),
              new Entry.Folder(student.getKey(), label, () -> Entry.withDuplicatesMarked(files))));
    }
    works.sort(Comparator.comparing(Work::student));
    // Canvas's names have no marker, so dated names such as 2024_01_15_ann.py fit them too.
    boolean isAmbiguous =
        given == null
            && layout == Layout.CANVAS
            && byStudent.values().stream().anyMatch(own -> own.size() > 1);
    return new Download(layout, works, skipped, isAmbiguous);
  }

  private static long countFitting(Layout layout, List<Entry> entries) {
    return entries.stream().filter(entry -> layout.read(entry).isPresent()).count();
  }

  /**
   * A zip that holds one folder stands for that folder, unless the folder's name is a student's.
   */
  private static List<Entry> entriesOf(Entry top, List<Unpacker.PassedOver> skipped)
      throws IOException {
    if (!(top instanceof Entry.Folder folder) || Layout.MOODLE.read(top).isPresent()) {
      return List.of(top);
    }
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : folder.entries().get()) {
      if (entry.isHidden() || MADE_BY_PLATFORMS.contains(entry.name())) {
        skipped.add(
            passedOver(entry, entry.isHidden() ? "it is hidden" : "it is no student's work"));
      } else {
        entries.add(entry);
      }
    }
    boolean isZip = top.name().toLowerCase(Locale.ROOT).endsWith(".zip");
    return isZip && entries.size() == 1 && entries.get(0) instanceof Entry.Folder only
        ? entriesOf(only, skipped)
        : entries;
  }

  /** The files of one student's last attempt, under the names that the student gave them. */
  private static List<Entry> filesOf(
      List<Entry> entries, Layout layout, List<Unpacker.PassedOver> skipped) throws IOException {
    String last =
        entries.stream()
            .map(entry -> layout.read(entry).orElseThrow().attempt())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    List<Entry> files = new ArrayList<>();
    for (Entry entry : entries) {
      Layout.Name name = layout.read(entry).orElseThrow();
      if (!name.attempt().equals(last)) {
        skipped.add(passedOver(entry, "there is a later attempt"));
      } else if (!name.file().isEmpty()) {
        files.add(entry.renamed(name.file()));
      } else if (entry instanceof Entry.Folder folder) {
        files.addAll(folder.entries().get());
      } else {
        files.add(entry);
      }
    }
    return layout == Layout.CANVAS
        ? files.stream().map(file -> withoutSuffix(file, files)).toList()
        : files;
  }

  /**
   * The suffix stays if the name would then collide with another, or if another file mentions it.
   */
  private static Entry withoutSuffix(Entry file, List<Entry> all) {
    String original = originalName(file);
    boolean isKept =
        original.equals(file.name())
            || all.stream()
                .anyMatch(
                    other ->
                        !other.equals(file)
                            && (originalName(other).equals(original)
                                || mentions(other, file.name())));
    return isKept ? file : file.renamed(original);
  }

  private static String originalName(Entry file) {
    return RESUBMITTED.matcher(file.name()).replaceFirst("");
  }

  private static boolean mentions(Entry entry, String name) {
    if (!(entry instanceof Entry.File file)) {
      return false;
    }
    try (InputStream in = file.content().get()) {
      return new String(in.readNBytes(SourceFile.MAX_SEARCHED_BYTES), UTF_8).contains(name);
    } catch (IOException unreadable) {
      // That is reported when the student's work is unpacked.
      return false;
    }
  }

  private static Unpacker.PassedOver passedOver(Entry entry, String reason) {
    return new Unpacker.PassedOver(entry.label(), List.of(entry.name()), reason);
  }
}
