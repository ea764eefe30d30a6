-- Start from the best single model, and correct it by what the others and the clock know.
--     prediction = factors + sum(weight * feature)
--
-- The features are how far baseline and item_knn disagree with factors, the same for users and
-- movies with few ratings, and how the user was rating at about that time. The weights are a ridge
-- regression on a part of train that the models were built without, so no held-out rating reaches
-- them. Without a date the time features are 0. Read on in blend_features and blend_weights.
-- Source: Sill and others, "Feature-Weighted Linear Stacking" (2009).
-- @title Blend of the models
-- @batches targets_by_movie
CREATE MACRO predict_blend(pairs) AS TABLE
    WITH corrected AS (
        SELECT
            known.user_id,
            known.movie_id,
            any_value(known.factors)
            + sum(coalesce(blend_weights.weight, 0) * known.value) AS estimate
        FROM _blend_features(pairs) AS known
        LEFT JOIN blend_weights ON known.feature = blend_weights.feature
        GROUP BY known.user_id, known.movie_id
    )

    SELECT
        corrected.user_id,
        corrected.movie_id,
        on_scale(corrected.estimate, overall.lowest, overall.highest) AS prediction
    FROM corrected
    CROSS JOIN overall
