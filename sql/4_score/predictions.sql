-- The predictions of every model whose score is current. One row per model and target.
CREATE VIEW predictions AS
SELECT *
FROM _all_predictions
WHERE model IN (SELECT scores.model FROM scores)
