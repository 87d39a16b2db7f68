package clocksaudit.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test stops another run, or the disk, at one of the instants that a race can hit. */
class LeaseTest {
  @TempDir Path folder;

  /** Local files that take one write, and are left empty by every later one. */
  public static class FillingDisk extends RawLocalFileSystem {
    static final Semaphore REFUSALS = new Semaphore(0);
    private int writes;

    @Override
    public URI getUri() {
      return URI.create("filling:///");
    }

    @Override
    public FSDataOutputStream create(org.apache.hadoop.fs.Path file, boolean overwrite)
        throws IOException {
      boolean full = writes++ > 0;
      FSDataOutputStream out = super.create(file, overwrite);
      if (full) {
        out.close();
        REFUSALS.release();
        throw new IOException("No space left on device");
      }
      return out;
    }
  }

  private Lease take(String scheme) throws Exception {
    Configuration hadoop = new Configuration();
    hadoop.set("fs.filling.impl", FillingDisk.class.getName());
    return Lease.take(HadoopFolder.named(scheme + ":" + folder, hadoop));
  }

  /** Without its beats, nothing but the test changes the file. */
  private Lease takeQuietly() throws Exception {
    Lease lease = take("file");
    lease.end();
    assertThat(lease.isHeld()).isTrue();
    return lease;
  }

  @Test
  void isLostToARunThatIsRemovingTheFolder() throws Exception {
    Lease lease = takeQuietly();
    Files.delete(folder.resolve("owner"));
    assertThat(lease.isHeld()).isFalse();
  }

  @Test
  void isLostToARunThatIsWritingItsName() throws Exception {
    Lease lease = takeQuietly();
    Files.writeString(folder.resolve("owner"), "");
    assertThat(lease.isHeld()).isFalse();
  }

  @Test
  void outlastsAFullDiskButNotAnotherRunsName() throws Exception {
    try (Lease lease = take("filling")) {
      FillingDisk.REFUSALS.acquire();
      lease.end();
      assertThat(folder.resolve("owner")).isEmptyFile();
      assertThat(lease.isHeld()).isTrue();
      Files.writeString(folder.resolve("owner"), "another 0");
      assertThat(lease.isHeld()).isFalse();
    }
    assertThat(folder.resolve("owner")).hasContent("another 0");
  }
}
