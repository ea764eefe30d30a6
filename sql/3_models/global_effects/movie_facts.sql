-- What the effects need to know about each movie, with every slope still 0. One row per movie.
-- @for k _effect_variables.count
CREATE TEMP TABLE _movie_effects_start AS
WITH rated AS (
    SELECT
        movie_id,
        min(rated_at)::DATE AS first_day,
        avg(rating) AS mean,
        count(*) AS support,
        ln(count(*)) AS log_support
    FROM train
    GROUP BY movie_id
)

SELECT
    rated.*,
    movies.year,
    for_each(k, 0::FLOAT) AS centre_k,
    for_each(k, 0::FLOAT) AS slope_k
FROM rated
LEFT JOIN movies ON rated.movie_id = movies.movie_id
