-- The one rating that counts for each repeated pair: the latest. Ratings that share the latest
-- time, or that all have none, are averaged; in sorted order, so that the order of the rows
-- cannot change the last digit. A dated rating counts as later than an undated one.
WITH latest AS (
    SELECT rated.*
    FROM ${ratings} AS rated
    SEMI JOIN repeated_pairs
        ON rated.user_id = repeated_pairs.user_id AND rated.movie_id = repeated_pairs.movie_id
    QUALIFY rank() OVER (
        PARTITION BY rated.user_id, rated.movie_id ORDER BY rated.rated_at DESC NULLS LAST
    ) = 1
)

SELECT
    user_id,
    movie_id,
    avg(rating ORDER BY rating) AS rating,
    max(rated_at) AS rated_at
FROM latest
GROUP BY user_id, movie_id
