package clocksaudit.store;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;

/**
 * A folder of Parquet files whose rows are records. A file that an earlier release wrote may lack
 * later {@link Columns}, which then read as null.
 */
public final class Table<R extends Record> {
  /** What a writer holds in memory before it writes. */
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private final String name;
  private final Columns<R> columns;
  private final List<ColumnType> cells;

  public Table(String name, Class<R> type) {
    this.name = name;
    this.columns = new Columns<>(type);
    this.cells = columns.all().stream().map(column -> ColumnType.of(column.type())).toList();
  }

  /** The name of one of a table's files. */
  static String part(int number) {
    return String.format(Locale.ROOT, "part-%05d.parquet", number);
  }

  public HadoopFolder in(HadoopFolder report) {
    return report.child(name);
  }

  public void write(HadoopFolder report, List<R> rows) throws IOException {
    try (ParquetWriter<R> writer = open(in(report).child(part(0)))) {
      for (R row : rows) {
        writer.write(row);
      }
    }
  }

  ParquetWriter<R> open(HadoopFolder file) throws IOException {
    // The writer changes the configuration that it is given.
    Configuration configuration = new Configuration(file.configuration());
    // The usual level would take most of the time of an audit that stores every answer.
    configuration.set("zlib.compress.level", "BEST_SPEED");
    return new WriterBuilder(HadoopOutputFile.fromPath(file.path(), configuration))
        .withConf(configuration)
        // Snappy would unpack a native library, which fails where the temporary folder is noexec.
        .withCompressionCodec(CompressionCodecName.GZIP)
        // Boards and answers seldom repeat, and the compression deals with what does.
        .withDictionaryEncoding(false)
        .withRowGroupSize(ROW_GROUP_BYTES)
        .build();
  }

  /** For the small tables only. A table that is not there has no rows. */
  public List<R> read(HadoopFolder report) throws IOException {
    List<R> rows = new ArrayList<>();
    for (HadoopFolder file : files(report)) {
      forEachGroup(file, new GroupReadSupport(), group -> rows.add(row(group)));
    }
    return rows;
  }

  private R row(Group group) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      String column = columns.all().get(i).name();
      boolean present =
          group.getType().containsField(column) && group.getFieldRepetitionCount(column) > 0;
      values.add(present ? cells.get(i).reader().apply(group, column) : null);
    }
    return columns.row(values);
  }

  /** One column's values as text, whatever the other columns are. */
  public List<String> column(HadoopFolder report, String column) throws IOException {
    List<String> values = new ArrayList<>();
    for (HadoopFolder file : files(report)) {
      forEachGroup(
          file,
          new GroupReadSupport(),
          row -> values.add(row.getValueToString(row.getType().getFieldIndex(column), 0)));
    }
    return values;
  }

  /** Reads one column of 64-bit numbers, and none of the others. */
  public void forEachNumberIn(HadoopFolder report, String column, LongConsumer action)
      throws IOException {
    for (HadoopFolder file : files(report)) {
      forEachNumber(file, column, action);
    }
  }

  static void forEachNumber(HadoopFolder file, String column, LongConsumer action)
      throws IOException {
    GroupReadSupport oneColumn =
        new GroupReadSupport() {
          @Override
          public ReadContext init(InitContext context) {
            return new ReadContext(
                new MessageType(column, context.getFileSchema().getType(column)));
          }
        };
    forEachGroup(file, oneColumn, row -> action.accept(row.getLong(0, 0)));
  }

  private static void forEachGroup(
      HadoopFolder file, GroupReadSupport columns, Consumer<Group> action) throws IOException {
    try (ParquetReader<Group> reader =
        new ReaderBuilder(HadoopInputFile.fromPath(file.path(), file.configuration()), columns)
            .usePageChecksumVerification()
            .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        action.accept(row);
      }
    }
  }

  /**
   * How many rows a file holds, which is none if it is missing or damaged.
   *
   * @throws IOException if the storage fails, which says nothing of the file
   */
  long readableRows(HadoopFolder file) throws IOException {
    try {
      return countRows(file);
    } catch (IOException | RuntimeException damagedOrUnreachable) {
      // Parquet reports both by many sorts of exception. A plain read fails only for the second.
      try (InputStream in = file.fileSystem().open(file.path())) {
        in.transferTo(OutputStream.nullOutputStream());
      } catch (FileNotFoundException missing) {
        return 0;
      }
    }
    try {
      return countRows(file);
    } catch (IOException | RuntimeException damaged) {
      return 0;
    }
  }

  /** Reading a row group checks the checksums of its pages, and decodes none of them. */
  private static long countRows(HadoopFolder file) throws IOException {
    long rows = 0;
    try (ParquetFileReader reader = fileReader(file)) {
      for (PageReadStore group = reader.readNextRowGroup();
          group != null;
          group = reader.readNextRowGroup()) {
        rows += group.getRowCount();
      }
    }
    return rows;
  }

  static long rowsIn(HadoopFolder file) throws IOException {
    try (ParquetFileReader reader = fileReader(file)) {
      return reader.getRecordCount();
    }
  }

  private static ParquetFileReader fileReader(HadoopFolder file) throws IOException {
    return ParquetFileReader.open(
        new FileOfTheJobsUser(file),
        HadoopReadOptions.builder(file.configuration()).usePageChecksumVerification().build());
  }

  private List<HadoopFolder> files(HadoopFolder report) throws IOException {
    return in(report).list().keySet().stream()
        .filter(FileList::isTableFile)
        .map(in(report)::child)
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }

  /**
   * A file that is read through its folder's file system, which is bound to the job's Hadoop user.
   * Parquet's own class looks the file system up again, and on a pool's thread gets another user's.
   */
  private record FileOfTheJobsUser(HadoopFolder file) implements InputFile {
    @Override
    public long getLength() throws IOException {
      return file.size();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      return HadoopStreams.wrap(file.fileSystem().open(file.path()));
    }
  }

  /** Parquet's own builder parses Hadoop's XML defaults anew for every file. */
  private static final class ReaderBuilder extends ParquetReader.Builder<Group> {
    private final GroupReadSupport columns;

    ReaderBuilder(InputFile file, GroupReadSupport columns) {
      super(file);
      this.columns = columns;
    }

    @Override
    protected ReadSupport<Group> getReadSupport() {
      return columns;
    }
  }

  private final class WriterBuilder extends ParquetWriter.Builder<R, WriterBuilder> {
    WriterBuilder(OutputFile file) {
      super(file);
    }

    @Override
    protected WriterBuilder self() {
      return this;
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor is newer than the Parquet of Spark 3.5.
    protected WriteSupport<R> getWriteSupport(Configuration configuration) {
      return new RowWriter();
    }
  }

  private final class RowWriter extends WriteSupport<R> {
    private @Nullable RecordConsumer consumer;

    @Override
    @SuppressWarnings("deprecation") // Its successor is newer than the Parquet of Spark 3.5.
    public WriteContext init(Configuration configuration) {
      StringBuilder schema = new StringBuilder("message " + name + " {");
      for (int i = 0; i < cells.size(); i++) {
        Columns.Column column = columns.all().get(i);
        schema.append(
            column.type().isPrimitive() && column.route().size() == 1 ? "required " : "optional ");
        schema.append(cells.get(i).stored().formatted(column.name()));
      }
      return new WriteContext(MessageTypeParser.parseMessageType(schema + "}"), Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer out) {
      consumer = out;
    }

    @Override
    public void write(R row) {
      RecordConsumer out = requireNonNull(consumer);
      out.startMessage();
      for (int i = 0; i < cells.size(); i++) {
        Columns.Column column = columns.all().get(i);
        Object value = column.of(row);
        if (value != null) {
          out.startField(column.name(), i);
          cells.get(i).writer().accept(out, value);
          out.endField(column.name(), i);
        }
      }
      out.endMessage();
    }
  }
}
