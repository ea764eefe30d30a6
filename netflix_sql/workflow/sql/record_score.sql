-- Score one model against the answers, and note what the score rests on.
INSERT INTO model_scores BY NAME
WITH scored AS MATERIALIZED (
    SELECT
        answers.user_id,
        answers.rating,
        predicted.prediction
    FROM answers
    LEFT JOIN ${model}_predictions AS predicted USING (user_id, movie_id)
)

SELECT
    '${model}' AS model,
    score.*,
    build_steps.inputs || ['answers=' || data_checksums.value] AS inputs
FROM _score_of('scored') AS score
CROSS JOIN build_steps
CROSS JOIN data_checksums
WHERE build_steps.step = '${model}_predictions' AND data_checksums.input = 'answers'
