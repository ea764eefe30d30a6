-- The training ratings as a whole, and the rating scale that they show. One row.
-- @shareable
-- @column lowest: The lowest rating in train.
-- @column highest: The highest rating in train.
SELECT
    avg(rating) AS mean,
    stddev_pop(rating) AS spread,
    min(rating) AS lowest,
    max(rating) AS highest,
    count(*) AS support
FROM train
