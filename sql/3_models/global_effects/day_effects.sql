-- A user's mood on a day: what the other effects leave unexplained in that day's training ratings.
-- One row for each user and day of `pairs` that has such ratings.
--     amount = sum(residual) / (count + shrinkage)
--
-- It is worked out when asked for, because a table of all days has a row for every few ratings.
CREATE MACRO _day_effects(pairs) AS TABLE
    WITH same_day AS (
        SELECT train.*
        FROM train
        SEMI JOIN query_table(pairs) AS asked
            ON train.user_id = asked.user_id AND train.rated_at::DATE = asked.rated_at::DATE
    )

    SELECT
        user_id,
        rated_at::DATE AS day,
        sum(rating - expected)
        / (count(*) + (SELECT day_shrinkage FROM global_effects_settings)) AS amount
    FROM _with_effects('same_day', '_user_effects', '_movie_effects', rating)
    GROUP BY user_id, day
