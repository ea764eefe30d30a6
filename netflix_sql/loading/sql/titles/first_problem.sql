-- The first line of the titles file that cannot be used, and why. No row if all is well.
SELECT
    line,
    CASE
        WHEN movie_id IS NULL OR title IS NULL THEN 'the line lacks a movie id or another field'
        WHEN title != first(title) OVER (PARTITION BY movie_id ORDER BY line)
            THEN 'the movie ' || movie_id || ' has another title above'
    END AS cause
FROM titles
QUALIFY cause IS NOT NULL
ORDER BY line
LIMIT 1
