-- Each line of the file of pairs with its prediction.
CREATE OR REPLACE TEMP TABLE submission_rows AS
SELECT
    asked.position,
    asked.block,
    asked.user_text AS user_id,
    asked.movie_text AS movie_id,
    predicted.prediction
FROM asked_lines AS asked
INNER JOIN ${predictions} AS predicted
    ON asked.user_id = predicted.user_id AND asked.movie_id = predicted.movie_id
ORDER BY asked.position
