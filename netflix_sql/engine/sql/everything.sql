-- Every table, view and macro in the file, with its comment.
SELECT
    lower(table_name) AS name,
    comment
FROM duckdb_tables()
WHERE database_name = $catalog AND schema_name = 'main'
UNION ALL
SELECT
    lower(view_name) AS name,
    comment
FROM duckdb_views()
WHERE database_name = $catalog AND schema_name = 'main'
UNION ALL
SELECT
    lower(function_name) AS name,
    comment
FROM duckdb_functions()
WHERE database_name = $catalog AND schema_name = 'main'
