-- The stored predictions of ${model}. One row per target. Read ${model}_predictions.
-- @batches ${batches}
CREATE TABLE _${model}_results AS
WITH this_batch AS (
    SELECT * EXCLUDE (batch)
    FROM ${batches}
    WHERE batch = getvariable('batch')
)

SELECT *
FROM predict_${model}('this_batch')
