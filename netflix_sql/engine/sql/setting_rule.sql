-- The type of one setting and its CHECK, for the message about a value that does not fit.
SELECT
    any_value(settings.data_type) AS data_type,
    string_agg(DISTINCT checks.expression, ' and ') AS rule
FROM duckdb_columns() AS settings
LEFT JOIN duckdb_constraints() AS checks
    ON
        settings.database_name = checks.database_name
        AND settings.table_name = checks.table_name
        AND list_contains(checks.constraint_column_names, settings.column_name)
WHERE
    settings.database_name = $catalog
    AND settings.table_name = $relation
    AND settings.column_name = $setting
