-- The stored predictions of ${model}. One row per target. Read ${model}_predictions.
CREATE TABLE _${model}_results AS
SELECT *
FROM predict_${model}('targets')
