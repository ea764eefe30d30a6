-- Make the pairs in held_out the answers, and every other rating train: first those that return to
-- train, and then by hold_out.sql those that leave it, for each range of movies that this gives.
-- Only the rows that change sides are moved, so 100 million ratings are not written again.
INSERT INTO train
SELECT answers.* FROM answers
ANTI JOIN held_out USING (user_id, movie_id);

DELETE FROM answers
WHERE NOT EXISTS (
    SELECT 1 FROM held_out
    WHERE held_out.user_id = answers.user_id AND held_out.movie_id = answers.movie_id
);

-- Looking up pairs is twice as fast among few enough to fit the processor's cache. That pays only
-- where train is in the order of its movies, so that each range is a small part to scan.
WITH at_the_start AS (
    SELECT count(DISTINCT movie_id) AS movies
    FROM (SELECT movie_id FROM train LIMIT 100000) AS first_rows  -- noqa: AM09
),

batches AS (
    SELECT
        movie_id,
        CASE
            WHEN count(*) OVER () < 20 * (SELECT movies FROM at_the_start) THEN 0
            ELSE sum(count(*)) OVER (ORDER BY movie_id) // 100000
        END AS batch
    FROM held_out
    WHERE movie_id IS NOT NULL
    GROUP BY movie_id
)

SELECT
    min(movie_id) AS first_movie,
    max(movie_id) AS last_movie
FROM batches
GROUP BY batch
ORDER BY batch;
