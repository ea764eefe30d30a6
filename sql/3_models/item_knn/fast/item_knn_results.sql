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

-- The targets by movie, in batches that stay within the memory limit. One row per target.
CREATE TEMP TABLE item_knn_batches AS
SELECT
    *,
    (row_number() OVER (ORDER BY movie_id) - 1)
    // least(greatest(count(*) OVER () // 8, 20000), 150000) AS batch
FROM targets;

CREATE TABLE _item_knn_results AS
WITH this_batch AS (
    SELECT * EXCLUDE (batch)
    FROM item_knn_batches
    WHERE batch = getvariable('batch')
)

SELECT *
FROM predict_item_knn('this_batch', history := 'residuals_by_user')
