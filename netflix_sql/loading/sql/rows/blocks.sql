-- The rows of a file in the Prize's block layout, where a line `123:` names the movie of the
-- lines below it. One row per line that is neither empty nor such a header.
-- A window without ORDER BY streams, so each header is carried down in the file's own order.
WITH marked AS (
    SELECT
        *,
        CASE
            WHEN NOT contains(field_0, ':') THEN NULL
            WHEN ends_with(rtrim(field_0), ':') AND trim(concat(${later_fields})) = ''
                THEN rtrim(field_0)[:-2]
        END AS header
    FROM (${fields})
),

carried AS (
    SELECT
        *,
        count(header) OVER so_far AS block,
        last_value(header IGNORE NULLS) OVER so_far AS block_movie
    FROM marked
    WINDOW so_far AS (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)  -- noqa: CP02, PRS
)

SELECT * FROM carried
WHERE header IS NULL
