-- The same result as move_rows.sql, by writing both tables anew. It is slower and needs the disk
-- space twice, but little memory: a scattered DELETE holds 8 bytes for every row of its table.
CREATE TEMP TABLE new_answers AS
SELECT ratings.* FROM ratings
SEMI JOIN held_out USING (user_id, movie_id);

CREATE OR REPLACE TABLE train AS
SELECT ratings.* FROM ratings
ANTI JOIN held_out USING (user_id, movie_id);

DELETE FROM answers;
INSERT INTO answers SELECT * FROM new_answers
ORDER BY movie_id, user_id;
DROP TABLE new_answers;
