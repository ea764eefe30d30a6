-- How many things the file holds, of any kind and in any schema. A load may replace an empty file.
SELECT
    (
        SELECT count(*) FROM duckdb_schemas() AS s
        WHERE s.database_name = 'netflix'
    ) - 1
    + (
        SELECT count(*) FROM duckdb_functions() AS f
        WHERE f.database_name = 'netflix'
    )
    + (
        SELECT count(*) FROM duckdb_sequences() AS q
        WHERE q.database_name = 'netflix'
    )
    + (
        SELECT count(*) FROM duckdb_types() AS t
        WHERE NOT t.internal
    ) AS things
