-- A catalogue or a table of outside information, with its ids as text. One row per record.
CREATE OR REPLACE TEMP TABLE side_rows AS
SELECT
    record,
    user_id,
    movie_id,
    COLUMNS('^field_')
FROM (${checked})
WHERE CASE WHEN problem IS NULL THEN TRUE ELSE error(filename || chr(10)) END;
