-- Give a column of ids another type, and count those that do not fit it. They name nobody, and
-- become NULL; their text stays in a column beside them, since other ratings may have such ids.
ALTER TABLE ${table} ADD COLUMN IF NOT EXISTS ${id}_as_given VARCHAR;

CREATE OR REPLACE TABLE ${table} AS
WITH texts AS (
    SELECT
        *,
        coalesce(${id}::VARCHAR, ${id}_as_given) AS _text,
        coalesce(try_cast(_text AS ${type})::VARCHAR = _text, FALSE) AS _fits
    FROM ${table}
)

SELECT
    * EXCLUDE (_text, _fits) REPLACE (
        CASE WHEN _fits THEN _text::${type} END AS ${id},
        CASE WHEN NOT _fits THEN _text END AS ${id}_as_given
    )
FROM texts;

SELECT count(${id}_as_given) AS misfits FROM ${table};
