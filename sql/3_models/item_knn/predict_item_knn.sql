-- People who liked a movie more than expected tend to like similar movies more than expected too.
-- Take the k movies most like this one among those the user rated, and move the baseline by how
-- much the user liked them:
--     prediction = baseline + sum(similarity * residual) / (sum(similarity) + damping)
--
-- A residual is a rating minus its baseline. Only positive similarities count. With no neighbor,
-- as for an unknown user or movie, the prediction is the baseline.
-- Source: Koren, "Factor in the Neighbors" (2010), neighborhood models.
-- @title Baseline + similar movies
-- @batches targets_by_movie

-- For each pair, the k movies most like this one among those that the user rated. One row each.
CREATE MACRO nearest_rated_movies(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        alike.neighbor_id,
        alike.similarity,
        alike.rank,
        rated.rating,
        rated.residual
    FROM query_table(pairs) AS asked
    INNER JOIN residuals AS rated ON asked.user_id = rated.user_id
    INNER JOIN movie_similarity AS alike
        ON asked.movie_id = alike.movie_id AND rated.movie_id = alike.neighbor_id
    QUALIFY
        row_number() OVER (PARTITION BY asked.user_id, asked.movie_id ORDER BY alike.rank)
        <= (SELECT k FROM item_knn_settings);

CREATE MACRO predict_item_knn(pairs) AS TABLE
    WITH adjustments AS (
        SELECT
            user_id,
            movie_id,
            sum(similarity * residual)
            / (sum(similarity) + (SELECT damping FROM item_knn_settings)) AS adjustment
        FROM nearest_rated_movies(pairs)
        GROUP BY user_id, movie_id
    )

    SELECT
        user_id,
        movie_id,
        on_scale(expected + coalesce(adjustment, 0), overall.lowest, overall.highest) AS prediction
    FROM baseline_for(pairs)
    LEFT JOIN adjustments USING (user_id, movie_id)
    CROSS JOIN overall
