-- What ${model} predicts for each held-out pair. One row per target.
CREATE VIEW ${model}_predictions AS
SELECT
    user_id,
    movie_id,
    prediction::DOUBLE AS prediction
FROM _${model}_results
