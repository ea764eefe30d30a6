-- The prediction of factors, and the features by which the blend may correct it, all in stars.
-- One row per pair and feature. To try a new feature, add a column to `features`.
--
-- A gap is another model's prediction minus that of factors. A mood comes from recent_residuals.
-- "Thin" is 1 for a user or movie with no rating in train, and a half at 20 ratings. Multiplying
-- by it lets a model count for more, or less, where there is little to go on.
CREATE MACRO _blend_features(pairs) AS TABLE
    WITH parts AS (
        SELECT
            factors.user_id,
            factors.movie_id,
            factors.prediction AS factors,
            factors.prediction - overall.mean AS factors_minus_mean,
            baseline.prediction - factors.prediction AS baseline_gap,
            item_knn.prediction - factors.prediction AS item_knn_gap,
            20 / (20 + coalesce(user_stats.support, 0)) AS thin_user,
            20 / (20 + coalesce(movie_stats.support, 0)) AS thin_movie,
            overall.spread,
            recent.same_second,
            recent.within_minutes,
            recent.within_days
        FROM predict_factors(pairs) AS factors
        INNER JOIN predict_baseline(pairs) AS baseline USING (user_id, movie_id)
        INNER JOIN predict_item_knn(pairs) AS item_knn USING (user_id, movie_id)
        LEFT JOIN _recent_residuals(pairs) AS recent USING (user_id, movie_id)
        LEFT JOIN user_stats USING (user_id)
        LEFT JOIN movie_stats USING (movie_id)
        CROSS JOIN overall
    ),

    features AS (
        SELECT
            user_id,
            movie_id,
            factors,
            spread AS constant,
            spread * thin_user AS constant_if_thin_user,
            spread * thin_movie AS constant_if_thin_movie,
            factors_minus_mean,
            baseline_gap,
            baseline_gap * thin_user AS baseline_gap_if_thin_user,
            baseline_gap * thin_movie AS baseline_gap_if_thin_movie,
            item_knn_gap,
            item_knn_gap * thin_user AS item_knn_gap_if_thin_user,
            item_knn_gap * thin_movie AS item_knn_gap_if_thin_movie,
            coalesce(same_second, 0) AS mood_same_second,
            coalesce(within_minutes, 0) AS mood_within_minutes,
            coalesce(within_days, 0) AS mood_within_days
        FROM parts
    )

    SELECT *
    FROM features
    UNPIVOT INCLUDE NULLS (value FOR feature IN (COLUMNS(* EXCLUDE (user_id, movie_id, factors))))
