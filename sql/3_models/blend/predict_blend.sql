-- Start from the best single model, and correct it by what the others and the user's history know.
--     prediction = factors + sum(weight * feature)
--
-- The features are how far baseline and item_knn disagree with factors, how the user was rating at
-- about that time, and how they liked movies with the same audience, factors or attributes. The
-- weights are a ridge regression on a part of train that is shaped like the real split and that
-- the models were built without, so no held-out rating reaches them. Without a date the time
-- features are 0. Read on in blend_features and blend_weights.
-- Source: Sill and others, "Feature-Weighted Linear Stacking" (2009).
-- @title Blend of the models
-- @batches targets_by_user
CREATE MACRO predict_blend(pairs) AS TABLE
    SELECT
        user_id,
        movie_id,
        on_scale(
            any_value(factors) + sum(coalesce(weight, 0) * value),
            (SELECT lowest FROM overall),
            (SELECT highest FROM overall)
        ) AS prediction
    FROM _blend_features(pairs)
    LEFT JOIN blend_weights USING (feature)
    GROUP BY user_id, movie_id
