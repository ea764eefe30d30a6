-- Note the pairs that were rated more than once, within one batch.
INSERT INTO repeated_pairs
SELECT
    user_id,
    movie_id
FROM ${batch}
GROUP BY user_id, movie_id
HAVING count(*) > 1
