-- SQL for a field of side_rows in the narrowest type that keeps all its values. One row.
-- A leading zero, as in a postal code, makes a column text.
SELECT
    CASE
        WHEN count(text) > 0 AND count(${time}) = count(text) THEN 'standard_time(${field})'
        WHEN bool_and(regexp_full_match(text, '-?(0|[1-9]\d{0,17})'))
            THEN 'read_id(${field})::BIGINT'
        WHEN bool_and(regexp_full_match(text, '-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d\d?)?'))
            THEN 'read_id(${field})::DOUBLE'
        ELSE 'read_cell(${field})'
    END AS value
FROM (SELECT read_id(${field}) AS text FROM side_rows) AS texts
