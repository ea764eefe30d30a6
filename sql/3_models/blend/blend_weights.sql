-- The weight of each of the blend's features. One row per feature.
--
-- They are the ridge regression of (rating - factors) on the features, over the trial's pairs:
--     (X'X + ridge * spread^2 * I) * weights = X'(rating - factors)
--
-- A small trial mostly fits its own noise, so the weights are then scaled by pairs / (pairs + 200).
-- With too few ratings for any trial there are no rows, and the blend is factors alone.
-- @shareable
-- @column feature: What is weighed, as defined in blend_features.
-- @column weight: The stars added to the prediction of factors for each star of the feature.
-- @column size: The feature's root mean square in the trial, in stars.
WITH examples AS (
    SELECT
        trial.user_id,
        trial.movie_id,
        trial.feature,
        trial.value,
        train.rating - trial.factors AS error
    FROM blend_trial AS trial
    INNER JOIN train ON trial.user_id = train.user_id AND trial.movie_id = train.movie_id
),

cells AS (
    SELECT
        one.feature,
        other.feature AS other_feature,
        sum(one.value * other.value) AS product,
        sum(one.value * one.error) AS target,
        sqrt(avg(one.value * one.value)) AS size,
        count(*) AS pairs
    FROM examples AS one
    INNER JOIN examples AS other ON one.user_id = other.user_id AND one.movie_id = other.movie_id
    GROUP BY one.feature, other.feature
),

equations AS (
    SELECT
        cells.feature,
        row_number() OVER (ORDER BY cells.feature) AS position,
        list(
            cells.product
            + if(cells.feature = cells.other_feature, blend_settings.ridge * overall.spread ** 2, 0)
            ORDER BY cells.other_feature
        ) AS products,
        any_value(cells.target) AS target,
        any_value(cells.size) AS size,
        any_value(cells.pairs) AS pairs
    FROM cells
    CROSS JOIN blend_settings
    CROSS JOIN overall
    GROUP BY cells.feature
)

SELECT
    equations.feature,
    solved.solution * equations.pairs / (equations.pairs + 200) AS weight,
    equations.size
FROM equations
INNER JOIN solve('equations') AS solved ON equations.position = solved.position
