-- Move every rating of the repeated pairs to the table `repeats`.
CREATE OR REPLACE TEMP TABLE repeats AS
SELECT rated.* FROM ${ratings} AS rated
SEMI JOIN repeated_pairs USING (user_id, movie_id);

INSERT INTO counts
SELECT
    'repeated' AS item,
    (SELECT count(*) FROM repeats) - (SELECT count(*) FROM repeated_pairs) AS quantity;

DELETE FROM ${ratings} AS rated USING repeated_pairs AS pairs
WHERE rated.user_id = pairs.user_id AND rated.movie_id = pairs.movie_id;
