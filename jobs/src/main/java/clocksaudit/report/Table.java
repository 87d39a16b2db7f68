package clocksaudit.report;

import clocksaudit.message.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** The report's Parquet tables. Columns may be added; changing one takes a new format version. */
enum Table {
  SUMMARY,
  LENGTHS,
  MISMATCHES,
  SLICES,
  SOLUTIONS;

  /** What a writer holds in memory before it writes. */
  private static final long ROW_GROUP_BYTES = 16 << 20;

  @SuppressWarnings("ImmutableEnumChecker") // Parquet's schemas never change, but do not say so.
  private final MessageType schema =
      MessageTypeParser.parseMessageType(Text.resource(Table.class, this + ".schema"));

  Group newRow() {
    return new SimpleGroup(schema);
  }

  /** The name of one of a table's files. */
  static String part(int number) {
    return String.format(Locale.ROOT, "part-%05d.parquet", number);
  }

  ParquetWriter<Group> open(Folder folder, String name) throws IOException {
    // The writer changes the configuration that it is given.
    Configuration configuration = new Configuration(folder.configuration());
    return ExampleParquetWriter.builder(HadoopOutputFile.fromPath(folder.file(name), configuration))
        .withConf(configuration)
        .withType(schema)
        // Snappy would unpack a native library, which fails where the temporary folder is noexec.
        .withCompressionCodec(CompressionCodecName.GZIP)
        .withRowGroupSize(ROW_GROUP_BYTES)
        .build();
  }

  Folder in(Folder report) {
    return report.child(toString());
  }

  void write(Folder report, List<Group> rows) throws IOException {
    try (ParquetWriter<Group> writer = open(in(report), part(0))) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
  }

  /** For the small tables only. */
  List<Group> read(Folder report) throws IOException {
    List<Group> rows = new ArrayList<>();
    for (Path file : files(report)) {
      try (ParquetReader<Group> reader =
          ParquetReader.builder(new GroupReadSupport(), file)
              .withConf(report.configuration())
              .usePageChecksumVerification()
              .build()) {
        for (Group row = reader.read(); row != null; row = reader.read()) {
          rows.add(row);
        }
      }
    }
    return rows;
  }

  long countRows(Folder report) throws IOException {
    long rows = 0;
    for (Path file : files(report)) {
      try (ParquetFileReader reader =
          ParquetFileReader.open(HadoopInputFile.fromPath(file, report.configuration()))) {
        rows += reader.getRecordCount();
      }
    }
    return rows;
  }

  private List<Path> files(Folder report) throws IOException {
    return in(report).list().stream()
        .map(FileStatus::getPath)
        .filter(file -> file.getName().matches("[^._].*\\.parquet"))
        .toList();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
