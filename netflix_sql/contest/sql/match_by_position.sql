-- Line up predictions with the expected rows by their place in the two files.
CREATE OR REPLACE TEMP TABLE matched AS
SELECT
    coalesce(predicted.position, expected.position) AS position,
    predicted.line,
    predicted.value AS prediction,
    expected.rating,
    expected.flag,
    CASE
        WHEN predicted.position IS NULL THEN 'the prediction is missing'
        WHEN expected.position IS NULL THEN 'the prediction is one too many'
        WHEN predicted.movie_id != expected.movie_id OR predicted.user_id != expected.user_id
            THEN
                'a row is missing, extra or out of order: this one is for movie '
                || predicted.movie_id || ', but the next one due is'
    END AS fault,
    coalesce(expected.user_id, predicted.user_id) AS user_id,
    coalesce(expected.movie_id, predicted.movie_id) AS movie_id
FROM prediction_lines AS predicted
FULL JOIN expected ON predicted.position = expected.position
