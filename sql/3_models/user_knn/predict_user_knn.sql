-- Ask the people whose taste is closest. Among those who rated the movie, take the k most like
-- this user, and combine what they said by the setting `aggregation`:
--     residuals   baseline + sum(similarity * residual) / (sum(similarity) + damping)
--     weighted    sum(similarity * rating) / sum(similarity)
--     mean        the plain mean of their ratings
--
-- A residual is a rating minus its baseline. Only positive similarities count. With no neighbor,
-- as for an unknown user or movie, the prediction is the baseline.
-- Source: Resnick and others, "GroupLens" (1994), here on baseline residuals.
-- @title Baseline + similar users
-- @batches targets_by_user

-- The residuals of the users who are somebody's neighbor: on large data, a small part of train.
-- @column residual: The rating minus its baseline.
CREATE TABLE _neighbor_residuals AS
SELECT *
FROM residuals
WHERE user_id IN (SELECT user_similarity.neighbor_id FROM user_similarity);

-- For each pair, the k users most like this one among those who rated the movie. One row each.
CREATE MACRO nearest_raters(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        alike.neighbor_id,
        alike.similarity,
        alike.rank,
        rated.rating,
        rated.residual
    FROM query_table(pairs) AS asked
    INNER JOIN user_similarity AS alike ON asked.user_id = alike.user_id
    INNER JOIN _neighbor_residuals AS rated
        ON alike.neighbor_id = rated.user_id AND asked.movie_id = rated.movie_id
    QUALIFY
        row_number() OVER (PARTITION BY asked.user_id, asked.movie_id ORDER BY alike.rank)
        <= (SELECT k FROM user_knn_settings);

CREATE MACRO predict_user_knn(pairs) AS TABLE
    WITH verdicts AS (
        SELECT
            user_id,
            movie_id,
            sum(similarity * residual)
            / (sum(similarity) + (SELECT damping FROM user_knn_settings)) AS adjustment,
            sum(similarity * rating) / sum(similarity) AS weighted_mean,
            avg(rating) AS plain_mean
        FROM nearest_raters(pairs)
        GROUP BY user_id, movie_id
    ),

    estimates AS (
        SELECT
            user_id,
            movie_id,
            CASE
                WHEN adjustment IS NULL THEN expected
                WHEN aggregation = 'residuals' THEN expected + adjustment
                WHEN aggregation = 'weighted' THEN weighted_mean
                ELSE plain_mean
            END AS estimate
        FROM baseline_for(pairs)
        LEFT JOIN verdicts USING (user_id, movie_id)
        CROSS JOIN user_knn_settings
    )

    SELECT
        user_id,
        movie_id,
        on_scale(estimate, overall.lowest, overall.highest) AS prediction
    FROM estimates
    CROSS JOIN overall
