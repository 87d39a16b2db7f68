package clocksaudit.cli;

import clocksaudit.program.project.Entry;
import clocksaudit.report.Grades;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whose work each entry of a download is. */
final class Students {
  /** NAME_[LATE_]USERID_FILEID_ORIGINAL */
  private static final Pattern CANVAS = Pattern.compile("(?s)(.+?)_(?:LATE_)?(\\d+)_\\d+_(.+)");

  /** Canvas adds a number to the name of a file that is handed in again, as in board-1.h. */
  private static final Pattern RESUBMITTED = Pattern.compile("-\\d{1,2}(?=\\.\\w+$)");

  private final Set<String> names = new HashSet<>();

  /** No other work has this student's name. */
  record Work(String student, Entry entry) {}

  /** Entries that are no one's are added to the list. */
  List<Work> in(Entry download, List<Grades.Skipped> skipped) throws IOException {
    List<Entry> entries =
        download instanceof Entry.Folder folder ? visible(folder, skipped) : List.of(download);
    boolean isZip = download.name().toLowerCase(Locale.ROOT).endsWith(".zip");
    if (isZip && entries.size() == 1 && entries.get(0) instanceof Entry.Folder only) {
      entries = visible(only, skipped);
    }
    List<Work> works = new ArrayList<>();
    Map<String, List<Entry>> canvas = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Matcher parts = CANVAS.matcher(entry.name());
      if (entry instanceof Entry.File file && parts.matches()) {
        canvas
            .computeIfAbsent(parts.group(1) + "_" + parts.group(2), student -> new ArrayList<>())
            .add(
                new Entry.File(
                    RESUBMITTED.matcher(parts.group(3)).replaceFirst(""),
                    file.label(),
                    file.onDisk(),
                    file.content()));
      } else {
        works.add(work(entry.name(), entry));
      }
    }
    canvas.forEach(
        (student, files) ->
            works.add(
                work(
                    student,
                    new Entry.Folder(
                        student,
                        download.label() + "/" + student,
                        () -> Entry.withDuplicatesMarked(files)))));
    works.sort(Comparator.comparing(Work::student));
    return works;
  }

  private Work work(String name, Entry entry) {
    String student = Text.unique(name, names::contains);
    names.add(student);
    return new Work(student, entry);
  }

  private static List<Entry> visible(Entry.Folder folder, List<Grades.Skipped> skipped)
      throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : folder.entries().get()) {
      if (entry.isHidden()) {
        skipped.add(new Grades.Skipped(entry.label(), "it is hidden"));
      } else {
        entries.add(entry);
      }
    }
    return entries;
  }
}
