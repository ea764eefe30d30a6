-- The lists of the users in _history, from a model's predictions.
CREATE OR REPLACE TEMP TABLE _picks AS
WITH batch_predictions AS (
    SELECT * FROM ${predictions}
),

batch_candidates AS (
    SELECT * FROM predicted_scores('batch_predictions')
)

SELECT
    user_id,
    movie_id,
    place AS rank,
    cast_to_type(NULL, movie_id) AS because_id
FROM _best_unseen('batch_candidates', '_history', '_allowed', ${n})
