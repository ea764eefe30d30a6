-- The pairs that were rated more than once, within one batch. One row per pair.
SELECT
    user_id,
    movie_id
FROM ${ratings}
WHERE ${id_column} BETWEEN ${first_id} AND ${last_id}
GROUP BY user_id, movie_id
HAVING count(*) > 1
