package clocksaudit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads reports with an engine that shares no code with the one that wrote them. */
public final class DuckDb {
  private static Connection connection;

  private DuckDb() {}

  /**
   * Each row with bars between its values. In the query, {name} stands for a table of the report.
   */
  public static synchronized List<String> query(Path report, String sql) throws SQLException {
    if (connection == null) {
      connection = DriverManager.getConnection("jdbc:duckdb:");
      // Tests write different files under one name within a second.
      connection.createStatement().execute("set enable_external_file_cache = false");
    }
    try (Statement statement = connection.createStatement()) {
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql.replaceAll("\\{(\\w+)}", "'" + report + "/$1/*.parquet'"))) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(result.getString(column));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    }
  }

  /** What must not depend on where or how an audit ran. */
  public static List<String> findings(Path report) throws SQLException {
    List<String> rows =
        query(
            report,
            "select passed, complete, states_checked, mismatches, digest, diagnosis from {summary}");
    rows.addAll(query(report, "select * from {lengths} order by length"));
    rows.addAll(query(report, "select * from {mismatches} order by state"));
    return rows;
  }
}
