-- A model's predictions beside the held-out ratings. NULL means the model with the best score.

-- The model's name, if its score is current. Anything else is an error, never an empty result.
CREATE MACRO _scored(wanted) AS
(
    SELECT
        coalesce(
            min_by(scores.model, scores.rmse),
            error(
                coalesce(wanted || ' has no', 'No model has a')
                || ' current score. Check the name, or run netflix-sql build.'
            )
        )
    FROM scores
    WHERE wanted IS NULL OR scores.model = wanted
);

CREATE MACRO errors_of(wanted) AS TABLE
    SELECT
        answers.user_id,
        answers.movie_id,
        answers.rating,
        predicted.prediction
    FROM _all_predictions AS predicted
    INNER JOIN answers
        ON predicted.user_id = answers.user_id AND predicted.movie_id = answers.movie_id
    WHERE predicted.model = _scored(wanted)
