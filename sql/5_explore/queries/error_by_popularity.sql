-- A model's RMSE by how many training ratings the movie has, beside that of movie_mean.
--     model: A scored model. By default, the best.
-- @bars rmse
CREATE MACRO error_by_popularity(model := NULL) AS TABLE
    WITH counts AS (
        SELECT
            movie_id,
            count(*) AS support
        FROM train
        GROUP BY movie_id
    ),

    target_counts AS (
        SELECT
            targets.user_id,
            targets.movie_id,
            counts.support
        FROM targets
        LEFT JOIN counts ON targets.movie_id = counts.movie_id
    )

    SELECT * FROM _error_by_support(model, 'target_counts')
