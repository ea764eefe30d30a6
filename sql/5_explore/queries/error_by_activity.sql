-- A model's RMSE by how many training ratings the user has, beside that of movie_mean.
--     model: A scored model. By default, the best.
-- @bars rmse
CREATE MACRO error_by_activity(model := NULL) AS TABLE
    WITH counts AS (
        SELECT
            user_id,
            count(*) AS support
        FROM train
        GROUP BY user_id
    ),

    target_counts AS (
        SELECT
            targets.user_id,
            targets.movie_id,
            counts.support
        FROM targets
        LEFT JOIN counts ON targets.user_id = counts.user_id
    )

    SELECT * FROM _error_by_support(model, 'target_counts')
