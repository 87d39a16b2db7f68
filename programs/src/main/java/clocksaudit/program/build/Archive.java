package clocksaudit.program.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import clocksaudit.scratch.TempFolder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * What a build made, as a zip file in the temporary folder. It stays out of the heap, since a
 * grading job may have a thousand programs, and one with a large initialised array is as large as
 * that array.
 */
public final class Archive {
  private Archive() {}

  /**
   * Packs these files of a folder, and some more by name. The archive is removed when the JVM ends.
   */
  static Path pack(Path folder, List<Path> files, Map<String, byte[]> more) throws IOException {
    Path archive = TempFolder.newFile(".zip");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Path file : files) {
        zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
          in.transferTo(zip);
        }
      }
      for (Map.Entry<String, byte[]> file : more.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return archive;
  }

  public static void unpack(Path archive, Path folder) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.copy(zip.getInputStream(entry), file);
        boolean unused = file.toFile().setExecutable(true);
      }
    }
  }
}
