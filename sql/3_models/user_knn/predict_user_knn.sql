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
WHERE user_id IN (SELECT user_similarity.neighbor_id FROM user_similarity)
ORDER BY movie_id;

-- For each pair, the k users most like this one among those who rated the movie, as lists with
-- the nearest first. One row per pair that has any.
CREATE MACRO nearest_raters(pairs) AS TABLE
    WITH alike AS (
        SELECT * FROM user_similarity
        WHERE user_id IN (SELECT asked.user_id FROM query_table(pairs) AS asked)
    )

    SELECT
        asked.user_id,
        asked.movie_id,
        min_by(alike.neighbor_id, alike.rank, k) AS neighbor_ids,
        min_by(alike.similarity, alike.rank, k)::DOUBLE[] AS weights,
        min_by(rated.rating, alike.rank, k) AS stars,
        min_by(rated.residual, alike.rank, k)::DOUBLE[] AS residuals
    FROM query_table(pairs) AS asked
    INNER JOIN _neighbor_residuals AS rated ON asked.movie_id = rated.movie_id
    INNER JOIN alike ON asked.user_id = alike.user_id AND rated.user_id = alike.neighbor_id
    CROSS JOIN user_knn_settings
    GROUP BY asked.user_id, asked.movie_id;

CREATE MACRO predict_user_knn(pairs) AS TABLE
    SELECT
        user_id,
        movie_id,
        on_scale(
            CASE
                WHEN aggregation = 'residuals' OR weights IS NULL
                    THEN expected + weighted_mean(weights, residuals, damping)
                WHEN aggregation = 'weighted' THEN weighted_mean(weights, stars, 0)
                ELSE list_avg(stars)
            END,
            lowest,
            highest
        ) AS prediction
    FROM baseline_for(pairs)
    LEFT JOIN nearest_raters(pairs) USING (user_id, movie_id)
    CROSS JOIN user_knn_settings
    CROSS JOIN overall
