-- The lines of a person's list, each with the movie that it means, if any.
CREATE OR REPLACE TEMP TABLE _listed_movies AS
WITH typed_lines AS (
    SELECT
        *,
        scale_top IS NOT NULL AS is_export
    FROM _list_lines
),

imdb_ids AS (
    SELECT
        movie_id,
        imdb_id
    FROM ${links}
)

SELECT
    typed_lines.* EXCLUDE (movie_id),
    coalesce(typed_lines.title, typed_lines.movie_id, 'line ' || typed_lines.line)
    || coalesce(' (' || typed_lines.year || ')', '') AS label,
    matched.movie_id
FROM typed_lines
INNER JOIN matched_movies('typed_lines', 'imdb_ids') AS matched USING (line)
