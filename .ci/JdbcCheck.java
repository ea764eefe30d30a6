// Uses a built database as DBeaver does, through its driver, following docs/sharing.md.
//
//     java -cp duckdb_jdbc.jar JdbcCheck.java FILE

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

public class JdbcCheck {
    // For the parameters of the public macros. The others get 3, which is an id too.
    static final Map<String, String> ARGUMENTS = Map.ofEntries(
        Map.entry("pairs", "'targets'"),
        Map.entry("history", "'history'"),
        Map.entry("allowed", "'movie_stats'"),
        Map.entry("candidates", "'lists'"),
        Map.entry("lists", "'lists'"),
        Map.entry("users", "'answers'"),
        Map.entry("co_rated", "'co_ratings'"),
        Map.entry("measure", "'pearson'"),
        Map.entry("first_model", "'item_knn'"),
        Map.entry("second_model", "'baseline'"),
        Map.entry("model", "'item_knn'"),
        Map.entry("wanted", "'item_knn'"),
        Map.entry("weights", "[1.0]"),
        Map.entry("amounts", "[1.0]"));

    static final String RELATIONS =
        "WITH history AS (SELECT *, 0.5 AS residual FROM train),"
        + " lists AS (SELECT *, 1 AS rank, 1 AS score FROM targets) ";

    static final List<String> faults = new ArrayList<>();

    public static void main(String[] arguments) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("duckdb.read_only", "true");
        try (Connection connection =
                DriverManager.getConnection("jdbc:duckdb:" + arguments[0], properties)) {
            expect(connection.isReadOnly(), "the connection is not read-only");
            int relations = browse(connection);
            int macros = callMacros(connection);
            expect(relations > 30 && macros > 30, "the file is not a built demo");
            expect(read(connection, "FROM scores") > 0, "no score is current");
            String version = connection.getMetaData().getDatabaseProductVersion();
            System.out.printf("DuckDB %s: %d relations, %d macros%n", version, relations, macros);
        }
        faults.forEach(System.err::println);
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    /** What the navigator shows: tables, columns and comments, and the first rows of each. */
    static int browse(Connection connection) throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();
        String catalog = connection.getCatalog();
        List<String> names = new ArrayList<>();
        try (ResultSet tables = meta.getTables(catalog, "main", "%", null)) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
                expectComment(tables, tables.getString("TABLE_NAME"));
            }
        }
        int columnCount = 0;
        try (ResultSet columns = meta.getColumns(catalog, "main", "%", "%")) {
            for (; columns.next(); columnCount++) {
                String name = columns.getString("TABLE_NAME") + "." + columns.getString("COLUMN_NAME");
                expectComment(columns, name);
            }
        }
        expect(columnCount > names.size(), "columns are not listed");
        for (String name : names) {
            read(connection, "SELECT * FROM \"" + name + "\"");
        }
        return names.size();
    }

    static int callMacros(Connection connection) throws SQLException {
        String listing = "SELECT function_name, function_type, array_to_string(parameters, ' ')"
            + " FROM duckdb_functions() WHERE NOT internal AND NOT starts_with(function_name, '_')";
        List<String> calls = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet macros = statement.executeQuery(listing)) {
            while (macros.next()) {
                List<String> values = new ArrayList<>();
                for (String parameter : String.valueOf(macros.getString(3)).split(" ")) {
                    if (!parameter.isEmpty() && !parameter.equals("null")) {
                        values.add(ARGUMENTS.getOrDefault(parameter, "3"));
                    }
                }
                String verb = macros.getString(2).equals("table_macro") ? "FROM " : "SELECT ";
                calls.add(verb + macros.getString(1) + "(" + String.join(", ", values) + ")");
            }
        }
        for (String call : calls) {
            expect(read(connection, RELATIONS + call) > 0, call + " gives no rows");
        }
        return calls.size();
    }

    /** Fetches every cell of the first 200 rows, as the data grid does, and counts the rows. */
    static int read(Connection connection, String query) {
        int count = 0;
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query + " LIMIT 200")) {
            for (; rows.next(); count++) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    String.valueOf(rows.getObject(column));
                }
            }
        } catch (SQLException error) {
            faults.add(query + ": " + error.getMessage());
        }
        return count;
    }

    static void expectComment(ResultSet row, String name) throws SQLException {
        String comment = row.getString("REMARKS");
        expect(comment != null && !comment.isEmpty(), name + " shows no comment");
    }

    static void expect(boolean holds, String fault) {
        if (!holds) {
            faults.add(fault);
        }
    }
}
