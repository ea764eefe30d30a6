-- People who liked a movie more than expected tend to like similar movies more than expected too.
-- Take the k movies most like this one among those the user rated, and move the baseline by how
-- much the user liked them:
--     prediction = baseline + sum(similarity * residual) / (sum(similarity) + damping)
--
-- A residual is a rating minus its baseline. Only positive similarities count. With no neighbor,
-- as for an unknown user or movie, the prediction is the baseline.
-- Source: Koren, "Factor in the Neighbors" (2010), neighborhood models.
-- @title Baseline + similar movies

-- For each pair, the k movies most like this one among those that the user rated, as lists with
-- the nearest first. One row per pair that has any. `history` is the users' residuals.
CREATE MACRO nearest_rated_movies(pairs, history := 'residuals') AS TABLE
    WITH alike AS (
        SELECT * FROM movie_similarity
        WHERE movie_id IN (SELECT asked.movie_id FROM query_table(pairs) AS asked)
    )

    SELECT
        asked.user_id,
        asked.movie_id,
        min_by(alike.neighbor_id, alike.rank, k) AS neighbor_ids,
        min_by(alike.similarity, alike.rank, k)::DOUBLE[] AS weights,
        min_by(rated.rating, alike.rank, k) AS stars,
        min_by(rated.residual, alike.rank, k)::DOUBLE[] AS residuals
    FROM query_table(pairs) AS asked
    INNER JOIN query_table(history) AS rated ON asked.user_id = rated.user_id
    INNER JOIN alike ON asked.movie_id = alike.movie_id AND rated.movie_id = alike.neighbor_id
    CROSS JOIN item_knn_settings
    GROUP BY asked.user_id, asked.movie_id;

-- sum(weight * amount) / (sum(weight) + damping) for two lists, and 0 for none.
CREATE MACRO weighted_mean(weights, amounts, damping) AS
(coalesce(list_dot_product(weights, amounts) / (list_sum(weights) + damping), 0));

CREATE MACRO predict_item_knn(pairs, history := 'residuals') AS TABLE
    SELECT
        user_id,
        movie_id,
        on_scale(expected + weighted_mean(weights, residuals, damping), lowest, highest)
            AS prediction
    FROM baseline_for(pairs)
    LEFT JOIN nearest_rated_movies(pairs, history := history) USING (user_id, movie_id)
    CROSS JOIN item_knn_settings
    CROSS JOIN overall
