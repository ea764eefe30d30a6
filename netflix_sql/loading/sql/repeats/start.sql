CREATE OR REPLACE TEMP TABLE repeated_pairs AS
SELECT
    user_id,
    movie_id
FROM ${ratings}
WHERE FALSE;

SELECT count(*) AS ratings FROM ${ratings};
