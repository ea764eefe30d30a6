-- Line up predictions with the expected rows by user and movie, in any order.
CREATE OR REPLACE TEMP TABLE matched AS
SELECT
    coalesce(predicted.position, 1e15 + expected.position) AS position,
    predicted.line,
    predicted.value AS prediction,
    expected.rating,
    expected.flag,
    CASE
        WHEN predicted.position IS NULL AND expected.rating IS NULL THEN NULL
        WHEN predicted.position IS NULL THEN 'the prediction is missing'
        WHEN expected.position IS NULL THEN 'the prediction is extra: nothing is held out'
        WHEN
            predicted.position
            > min(predicted.position) OVER (PARTITION BY predicted.user_id, predicted.movie_id)
            THEN 'the prediction is repeated'
    END AS fault,
    coalesce(expected.user_id, predicted.user_id) AS user_id,
    coalesce(expected.movie_id, predicted.movie_id) AS movie_id
FROM prediction_lines AS predicted
FULL JOIN expected
    ON predicted.user_id = expected.user_id AND predicted.movie_id = expected.movie_id
