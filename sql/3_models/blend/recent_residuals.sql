-- How much higher than factors expects the user was rating around the time of each pair.
-- One row for each of `pairs` that has a time and a user with dated ratings in train.
--     mean = sum(nearness * residual) / (sum(nearness) + shrinkage)
--     nearness = exp(-seconds apart / width)
--
-- Ratings given in one sitting share a mood, and often one page of similar movies. There are three
-- widths: a second, five minutes and ten days. With dates alone the first two both mean that day.
CREATE MACRO _recent_residuals(pairs) AS TABLE
    WITH dated AS (
        SELECT
            user_id,
            movie_id,
            epoch(rated_at::TIMESTAMP) AS second
        FROM query_table(pairs)
        WHERE rated_at IS NOT NULL
    ),

    history AS (
        SELECT train.*
        FROM train
        SEMI JOIN dated ON train.user_id = dated.user_id
    ),

    -- Adding up each moment's ratings first leaves far fewer rows to pair.
    moments AS (
        SELECT
            user_id,
            epoch(rated_at::TIMESTAMP) AS second,
            sum(rating - expected) AS residual,
            count(*) AS support
        FROM _with_factors('history')
        WHERE rated_at IS NOT NULL
        GROUP BY user_id, rated_at
    ),

    nearness AS (
        SELECT
            dated.user_id,
            dated.movie_id,
            moments.residual,
            moments.support,
            exp(-abs(dated.second - moments.second)) AS by_second,
            exp(-abs(dated.second - moments.second) / 300) AS by_minutes,
            exp(-abs(dated.second - moments.second) / 864000) AS by_days
        FROM dated
        INNER JOIN moments ON dated.user_id = moments.user_id
    )

    SELECT
        user_id,
        movie_id,
        sum(by_second * residual) / (sum(by_second * support) + time_shrinkage) AS same_second,
        sum(by_minutes * residual) / (sum(by_minutes * support) + time_shrinkage) AS within_minutes,
        sum(by_days * residual) / (sum(by_days * support) + time_shrinkage) AS within_days
    FROM nearness
    CROSS JOIN blend_settings
    GROUP BY user_id, movie_id, time_shrinkage
