-- One row per line of the titles file. Where it has no column for the year, a title such as
-- 'Heat (1995)' gives it. A NULL id or title marks a line that could not be read.
SELECT
    line,
    read_id(id_field) AS movie_id,
    title,
    coalesce(
        try_cast(regexp_extract(year_field, '^\s*(\d{4})\b', 1) AS INTEGER),
        CASE
            WHEN year_field IS NULL
                THEN try_cast(regexp_extract(title, '\((\d{4})[^()]{0,5}\)+\s*$', 1) AS INTEGER)
        END
    ) AS year,
    list_filter(genres, lambda genre: genre NOT IN ('', '(no genres listed)')) AS genres
FROM (${rows})
