-- The blend's features for a part of train, from models that were built without that part.
-- One row per pair and feature.
--
-- A model's predictions of its own training ratings look better than it is, and the blend would
-- learn to trust whichever model overfits most. So the models are built a second time for this.
-- @given targets = inner_targets, train = inner_train
-- @batches trial_batches
CREATE TEMP TABLE blend_trial AS
WITH this_batch AS (
    SELECT * EXCLUDE (batch)
    FROM trial_batches
    WHERE batch = getvariable('batch')
)

SELECT *
FROM _blend_features('this_batch');

-- The trial's pairs in batches of 12,000, to stay within the memory limit. One row per pair.
--
-- That is a quarter of the usual batch: pairs drawn at random from train belong mostly to heavy
-- raters, so item_knn has several times as many candidates to weigh for each.
CREATE TEMP TABLE trial_batches AS
SELECT
    *,
    (row_number() OVER (ORDER BY movie_id) - 1) // 12000 AS batch
FROM targets
