-- The blend's features for the ratings that the inner split sets aside, from models that were
-- built without them. One row per pair and feature.
--
-- A model's predictions of its own training ratings look better than it is, and the blend would
-- learn to trust whichever model overfits most. So the models are built a second time for this.
-- @given train = inner_train, targets = inner_targets
-- @batches targets_by_user
CREATE TEMP TABLE blend_trial AS
WITH this_batch AS (
    SELECT * EXCLUDE (batch)
    FROM targets_by_user
    WHERE batch = getvariable('batch')
)

SELECT *
FROM _blend_features('this_batch');

-- The weight of each of the blend's features: the ridge regression of (rating - factors) on them,
-- over the trial. One row per feature.
--
-- A new user's ratings count only by how they differ from each other. With too few ratings for any
-- trial there are no rows, and the blend is factors alone.
-- @shareable
-- @column feature: What is weighed, as defined in blend_features.
-- @column weight: The stars added to the prediction of factors for each star of the feature.
-- @column size: The feature's root mean square in the trial, in stars.
CREATE TABLE blend_weights AS
WITH examples AS (
    SELECT
        user_id,
        movie_id,
        feature,
        value - if(is_new_user, avg(value) OVER (PARTITION BY user_id, feature), 0) AS value,
        rating - factors AS error
    FROM blend_trial
    INNER JOIN inner_answers USING (user_id, movie_id)
)

SELECT *
FROM ridge_regression('examples', (SELECT ridge FROM blend_settings))
