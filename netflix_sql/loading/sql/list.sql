-- Somebody's list of movies, matched to nothing yet. One row per line; what it lacks is NULL.
-- A `name`, as in a list without a header, may be a title or an id, so it stands as both.
CREATE OR REPLACE TEMP TABLE ${table} AS
SELECT
    record + ${skip} AS line,
    coalesce(read_cell(${title}), read_cell(${name})) AS title,
    read_year(${year}) AS year,
    link_number(${imdb}) AS imdb_id,
    coalesce(read_id(${movie}), CASE WHEN read_cell(${title}) IS NULL THEN read_id(${name}) END)
        AS movie_id,
    read_number(read_id(${stars})) AS rating,
    standard_time(${watched}) AS rated_at,
    CASE
        WHEN ${header} SIMILAR TO '.*const,.*you(rrating|rated).*' THEN 10  -- IMDb
        WHEN ${header} LIKE '%letterboxduri%' THEN 5
    END::DOUBLE AS scale_top
FROM (${checked})
WHERE CASE WHEN problem IS NULL THEN TRUE ELSE error(filename || chr(10)) END;

SELECT
    record,
    'give a title and then a number as its rating, not ' || quoted(${stars}) || '.' AS cause
FROM (${checked})
WHERE read_id(${stars}) IS NOT NULL AND NOT coalesce(isfinite(read_number(${stars})), FALSE)
LIMIT 1;  -- noqa: AM09
