CREATE TABLE ${table} AS
SELECT
    ${ids},
    ${others}  -- may be none
FROM side_rows
ORDER BY side_rows.record;
