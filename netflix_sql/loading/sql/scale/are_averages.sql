-- Whether movies differ in their rating while users never do, in the first ratings. One row.
WITH movies AS (
    SELECT
        count(DISTINCT user_id) AS users,
        min(rating) AS lowest,
        max(rating) AS highest
    FROM (SELECT * FROM train LIMIT 100000) AS first_ratings  -- noqa: AM09
    GROUP BY movie_id
)

SELECT count_if(users > 1) > 1 AND bool_and(lowest = highest) AND min(lowest) < max(lowest) AS are
FROM movies
