-- The targets in batches, for `@batches`. A model that weighs many candidates for each pair then
-- stays within the memory limit, and its joins within the processor's cache.

-- The batch of the target in this place: there are ten, but of 10,000 to 50,000 each.
CREATE TEMP MACRO batch_at(place) AS
((place - 1) // least(greatest((SELECT count(*) FROM targets) // 10, 10000), 50000));

-- The targets, with those of a movie together. One row per target.
CREATE TEMP TABLE targets_by_movie AS
SELECT
    *,
    batch_at(row_number() OVER (ORDER BY movie_id)) AS batch
FROM targets;

-- The targets, with those of a user together. One row per target.
CREATE TEMP TABLE targets_by_user AS
SELECT
    *,
    batch_at(row_number() OVER (ORDER BY user_id)) AS batch
FROM targets
