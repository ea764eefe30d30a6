-- The stored predictions of item_knn. One row per target. Read item_knn_predictions.
--
-- They are predict_item_knn('targets'), from residuals that are sorted by user. Each pair's
-- candidates then arrive together, which on large data is three times as fast.
-- @batches item_knn_batches

-- The residuals of the movies that can be neighbors, in the order of the users. One row each.
CREATE TEMP VIEW residuals_by_user AS
SELECT
    person.user_id,
    movie.movie_id,
    NULL::DOUBLE AS rating,  -- a prediction does not need it
    rated.residual
FROM ratings_by_user AS rated
INNER JOIN comparing_users AS person ON rated.user_number = person.number
INNER JOIN compared_movies AS movie ON rated.movie_number = movie.number
WHERE movie.in_pool;

-- The targets in batches whose neighbors take a tenth of the memory limit. One row per target.
-- The most-rated movies come first, so most batches look up the similarities of only a few.
CREATE TEMP TABLE item_knn_batches AS
SELECT
    targets.*,
    (row_number() OVER (ORDER BY compared_movies.number) - 1) // least(
        greatest(count(*) OVER () // 4, 20000),
        parse_formatted_bytes(current_setting('memory_limit'))::BIGINT
        // (SELECT 320 * greatest(k, 30) FROM item_knn_settings)
    ) AS batch
FROM targets
LEFT JOIN compared_movies ON targets.movie_id = compared_movies.movie_id;

CREATE TABLE _item_knn_results AS
WITH this_batch AS (
    SELECT * EXCLUDE (batch)
    FROM item_knn_batches
    WHERE batch = getvariable('batch')
)

SELECT *
FROM predict_item_knn('this_batch', history := 'residuals_by_user')
