-- The first rating off the scale.
SELECT
    record,
    'the rating ' || quoted(as_typed(value)) || ' ' || ${cause} AS cause
FROM (${checked})
WHERE value NOT BETWEEN '${low}'::DOUBLE AND '${high}'::DOUBLE
LIMIT 1  -- noqa: AM09
