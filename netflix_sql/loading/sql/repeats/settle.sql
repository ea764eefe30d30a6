-- The one rating that counts for each pair in `repeats`: the latest. A dated rating counts as later
-- than an undated one. Ratings that share the latest time, or that all have none, are averaged; in
-- sorted order, so that the order of the rows cannot change the last digit.
CREATE OR REPLACE TEMP TABLE settled AS
WITH latest AS (
    SELECT * FROM repeats
    QUALIFY rank() OVER (PARTITION BY user_id, movie_id ORDER BY rated_at DESC NULLS LAST) = 1
)

SELECT
    user_id,
    movie_id,
    list_avg(list_sort(list(rating))) AS rating,
    max(rated_at) AS rated_at,
    list(rating) AS parts
FROM latest
GROUP BY user_id, movie_id;

INSERT INTO ${ratings} SELECT * EXCLUDE (parts) FROM settled;

-- What went into each average, so that an append neither forgets it nor counts it twice.
INSERT INTO _averaged_ratings
SELECT
    user_id::VARCHAR AS user_id,
    movie_id::VARCHAR AS movie_id,
    rating,
    parts
FROM settled
WHERE list_min(parts) < list_max(parts);
