-- What is wrong with a model's predictions. One row per kind of fault, so none if all is well.
WITH pairs AS (
    SELECT
        coalesce(targets.user_id, results.user_id) AS user_id,
        coalesce(targets.movie_id, results.movie_id) AS movie_id,
        CASE
            WHEN count(results.user_id) = 0 AND count(targets.user_id) > 0 THEN 1
            WHEN count(*) > 1 THEN 2
            WHEN count(targets.user_id) = 0 THEN 3
            WHEN NOT bool_and(coalesce(isfinite(results.prediction::DOUBLE), FALSE)) THEN 4
        END AS code
    FROM targets
    FULL JOIN ${results} AS results
        ON targets.user_id = results.user_id AND targets.movie_id = results.movie_id
    GROUP BY ALL
),

faults (code, fault, advice) AS (
    VALUES
        (1, 'the prediction is missing', 'Start FROM targets, and LEFT JOIN the rest.'),
        (2, 'the prediction is repeated', 'A join matches several rows: GROUP BY the pair.'),
        (3, 'there is an extra prediction', 'Predict only the pairs in targets.'),
        (4, 'the prediction is NULL, NaN or infinite', 'Give coalesce() a value to fall back on.')
)

SELECT
    faults.fault,
    faults.advice,
    count(*) AS pairs,
    min(pairs.user_id) AS user_id,
    min_by(pairs.movie_id, pairs.user_id) AS movie_id
FROM pairs
INNER JOIN faults ON pairs.code = faults.code
GROUP BY faults.code, faults.fault, faults.advice
ORDER BY faults.code
