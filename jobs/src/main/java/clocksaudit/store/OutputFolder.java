package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the folder that --output names holds: a report, the {@link Draft} of an audit, both or
 * neither. Nothing here changes a file.
 */
public record OutputFolder(HadoopFolder folder) {
  private static final String DRAFT = ".clocks-audit-draft";
  private static final int MAX_NAME_LENGTH = 60;

  /** In a draft, from when publishing begins: the list of the new report's files. */
  static final String PUBLISHING = "publishing";

  /** In a draft: the folder of journals. */
  static final String JOURNALS = "journal";

  /** The outputs in a folder that have a draft beside them, by name. */
  public static List<String> unfinishedIn(HadoopFolder parent) throws IOException {
    return parent.list().keySet().stream()
        .filter(name -> name.startsWith(DRAFT + "-"))
        .map(name -> name.substring(DRAFT.length() + 1))
        .toList();
  }

  /** Where its draft is, or would be made. */
  public HadoopFolder draftFolder() throws IOException {
    String name = folder.name();
    String suffix = name.length() <= MAX_NAME_LENGTH ? "" : Integer.toHexString(name.hashCode());
    HadoopFolder beside = folder.parent().child(DRAFT + "-" + shortName() + suffix);
    return folder.renamesInOneStep() && (beside.exists() || !folder.exists())
        ? beside
        : folder.child(DRAFT);
  }

  /** As much of its name as leaves room for more in a file's name. */
  String shortName() {
    return Text.head(folder.name(), MAX_NAME_LENGTH);
  }

  public boolean hasReport() throws IOException {
    return folder.child(FileList.SUCCESS).exists();
  }

  /** A task that outlives its job can make a journal's folders anew. That alone is no draft. */
  public boolean hasDraft() throws IOException {
    HadoopFolder draft = draftFolder();
    return draft.exists() && !draft.list().keySet().equals(Set.of(JOURNALS));
  }

  /** Whether an audit has begun here, and has not published its report. */
  public boolean hasUnfinishedAudit() throws IOException {
    return hasDraft() && !hasPublishedDraft();
  }

  /** Whether the report comes from the draft, whose run was killed before it could remove it. */
  public boolean hasPublishedDraft() throws IOException {
    return hasBegunPublishing()
        && hasReport()
        && new String(draftFolder().read(PUBLISHING, Integer.MAX_VALUE), UTF_8)
            .equals(FileList.text(folder));
  }

  public boolean hasBegunPublishing() throws IOException {
    return draftFolder().child(PUBLISHING).exists();
  }

  /** Whether a run was killed while it moved its report in, and has left a part of it. */
  public boolean isHalfPublished() throws IOException {
    return hasBegunPublishing() && !hasReport();
  }

  /** Empty if there is no report, or if it is from a release that stored no key. */
  public Optional<AuditKey> keyOfReport() throws IOException {
    return AuditKey.readFrom(folder);
  }

  /** Empty if there is no draft, or if its run stored no key. */
  public Optional<AuditKey> keyOfDraft() throws IOException {
    return AuditKey.readFrom(draftFolder());
  }

  /** Why a new report cannot go here, if it cannot. */
  public Optional<String> refusal(boolean mayReplaceReport) throws IOException {
    if (!folder.exists() || (folder.isFolder() && FileList.entries(folder).isEmpty())) {
      return Optional.empty();
    }
    if (!mayReplaceReport) {
      return Optional.of(
          folder
              + " already exists. Choose another --output, or replace an earlier report with --overwrite.");
    }
    Optional<String> problem =
        folder.isFolder()
            ? FileList.foreign(folder)
                .map(
                    name ->
                        "holds %s, which is not as a report wrote it".formatted(Text.quote(name)))
            : Optional.of("is a file");
    return problem.map(
        text ->
            "%s %s. --overwrite replaces nothing but a report; choose another --output."
                .formatted(folder, text));
  }
}
