-- How far each user pulls the RMSE of a relation (user_id, prediction, rating). One row per user.
-- By the delta method, with e for an error and n for the number of all ratings:
--     influence = sum over the user's ratings of (e^2 - rmse^2) / (2 * rmse * n)
CREATE MACRO _user_influence(scored) AS TABLE
    WITH whole AS (
        SELECT
            rmse(prediction, rating) AS rmse,
            mae(prediction, rating) AS mae,
            count(*) AS n
        FROM query_table(scored)
    ),

    users AS (
        SELECT
            user_id,
            sum(pow(prediction - rating, 2)) AS squared_error,
            count(*) AS support
        FROM query_table(scored)
        GROUP BY user_id
    )

    SELECT
        users.user_id,
        whole.rmse,
        whole.mae,
        whole.n,
        coalesce(
            (users.squared_error - users.support * pow(whole.rmse, 2))
            / nullif(2 * whole.rmse * whole.n, 0),
            0
        ) AS influence
    FROM users
    CROSS JOIN whole
