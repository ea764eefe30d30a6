-- Held-out pairs that are fit to be explained, chosen without a look at their errors: those whose
-- user and movie have most ratings in train, so that a method has something to work on.
WITH users AS (
    SELECT
        user_id,
        count(*) AS support
    FROM train
    GROUP BY user_id
)

SELECT
    answers.*,
    movies.title
FROM answers
LEFT JOIN users USING (user_id)
LEFT JOIN movie_stats USING (movie_id)
LEFT JOIN movies USING (movie_id)
ORDER BY users.support * movie_stats.support DESC NULLS LAST, user_id ASC, movie_id ASC
LIMIT 3
