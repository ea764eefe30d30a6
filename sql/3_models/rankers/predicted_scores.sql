-- A list from a model that predicts stars.

-- The pairs to predict: each user with the 2,000 most-rated movies that are allowed and unseen.
CREATE TEMP MACRO pairs_to_rank(history, allowed, n) AS TABLE
    WITH by_support AS (
        SELECT
            users.user_id,
            movie_stats.movie_id,
            movie_stats.support AS score
        FROM (SELECT DISTINCT user_id FROM query_table(history)) AS users
        CROSS JOIN movie_stats
    )

    SELECT
        user_id,
        movie_id,
        NULL::TIMESTAMP AS rated_at
    FROM _best_unseen('by_support', history, allowed, greatest(2000, n));

-- Ranked by prediction alone, every list would be long shots and the same few classics. So a
-- little-known movie is marked down, and being everybody's favorite counts for only a third, which
-- leaves room for this user's own taste:
--     score = prediction + spread * log10(support) / 2.5 - 2/3 * max(movie's mean - mean, 0)
CREATE TEMP MACRO predicted_scores(predicted) AS TABLE
    SELECT
        guess.user_id,
        guess.movie_id,
        guess.prediction
        + overall.spread * log10(movie_stats.support) / 2.5
        - 2 / 3 * greatest(movie_stats.mean - overall.mean, 0) AS score
    FROM query_table(predicted) AS guess
    INNER JOIN movie_stats ON guess.movie_id = movie_stats.movie_id
    CROSS JOIN overall
