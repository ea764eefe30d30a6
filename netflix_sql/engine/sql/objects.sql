-- Every table and view in the file.
SELECT
    lower(table_name) AS name,
    'TABLE' AS kind
FROM duckdb_tables()
WHERE database_name = $catalog AND schema_name = 'main'
UNION ALL
SELECT
    lower(view_name) AS name,
    'VIEW' AS kind
FROM duckdb_views()
WHERE database_name = $catalog AND schema_name = 'main'
