-- The prediction of factors, and the features by which the blend may correct it, all in stars.
-- One row per pair and feature. To try a new feature, add a column to `features`.
--
-- A gap is another model's prediction minus that of factors. Moods and likings come from
-- nearby_residuals, and four features from global_effects.
-- "Thin" is 1 for a movie with no rating in train, and a half at 20 ratings.
-- Multiplying by it lets a feature count for more, or less, where there is little to go on.
--
-- A new user is left to factors, but for the one feature that compares their movies. All their
-- ratings share one unknown bias, so weights that are learned from them are mostly luck.
CREATE MACRO _blend_features(pairs) AS TABLE
    -- Most features need these users' ratings, so train is read once. Sorted, each user's are
    -- compared in one stretch of memory.
    WITH their_ratings AS MATERIALIZED (
        SELECT train.*
        FROM train
        SEMI JOIN query_table(pairs) AS asked ON train.user_id = asked.user_id
        ORDER BY train.user_id
    ),

    -- The neighbors take longest, and for the targets they have been worked out already.
    further_pairs AS (
        SELECT asked.*
        FROM query_table(pairs) AS asked
        ANTI JOIN targets USING (user_id, movie_id)
    ),

    item_knn AS (
        SELECT * FROM item_knn_predictions
        UNION ALL
        SELECT * FROM predict_item_knn('further_pairs')
    ),

    parts AS (
        SELECT
            user_id,
            movie_id,
            factors.prediction AS factors,
            baseline.prediction - factors.prediction AS baseline_gap,
            item_knn.prediction - factors.prediction AS item_knn_gap,
            (factors.prediction - overall.mean) ** 2 / nullif(overall.spread, 0) AS extremeness,
            asked.drifted,
            asked.user_support,
            asked.movie_support,
            20 / (20 + asked.movie_support) AS thin_movie,
            audience.bias AS audience_bias,
            overall.spread
        FROM _factors_for(pairs) AS asked
        INNER JOIN predict_factors(pairs, history := 'their_ratings') AS factors
            USING (user_id, movie_id)
        INNER JOIN predict_baseline(pairs) AS baseline USING (user_id, movie_id)
        INNER JOIN item_knn USING (user_id, movie_id)
        LEFT JOIN _audience_bias AS audience USING (movie_id)
        CROSS JOIN overall
    ),

    features AS (
        SELECT
            user_id,
            movie_id,
            factors,
            user_support = 0 AS is_new_user,
            baseline_gap,
            baseline_gap * thin_movie AS baseline_gap_if_thin_movie,
            baseline_gap * 10 / (10 + user_support) AS baseline_gap_if_thin_user,
            item_knn_gap,
            item_knn_gap * thin_movie AS item_knn_gap_if_thin_movie,
            audience_bias * 5 / (5 + user_support) AS audience_bias_if_thin_user,
            extremeness / 5 AS extremeness,
            drifted AS drift,
            effects.user_again,
            effects.user_x_movie_mean,
            effects.movie_x_time,
            effects.movie_x_rated_that_day,
            same_second AS mood_same_second,
            within_minutes AS mood_within_minutes,
            within_days AS mood_within_days,
            ever AS mood_ever,
            expected_that_second - busy_second * factors AS gap_to_same_second,
            spread / 10 * busy_days AS much_rated_those_days,
            same_audience AS liking_same_audience,
            same_audience * thin_movie AS liking_same_audience_if_thin_movie,
            same_audience_and_sitting AS liking_same_audience_and_sitting,
            same_taste AS liking_same_factors,
            same_labels AS liking_same_attributes,
            same_labels_and_sitting AS liking_same_attributes_and_sitting,
            same_rare_labels AS liking_same_rare_attributes,
            spread / 5 * (movie_support = 0)::INTEGER AS new_movie
        FROM parts
        INNER JOIN _effects_for(pairs, history := 'their_ratings') AS effects
            USING (user_id, movie_id)
        LEFT JOIN _nearby_residuals(pairs, 'their_ratings') USING (user_id, movie_id)
        LEFT JOIN _rare_label_residuals(pairs, 'their_ratings') USING (user_id, movie_id)
    )

    SELECT
        * REPLACE (
            CASE WHEN is_new_user AND feature != 'new_movie' THEN 0 ELSE coalesce(value, 0) END
                AS value
        )
    FROM features
    UNPIVOT INCLUDE NULLS (
        value FOR feature IN (COLUMNS(* EXCLUDE (user_id, movie_id, factors, is_new_user)))
    )
