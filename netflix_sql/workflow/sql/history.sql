-- The ratings of one batch of users. One who has none gets a row of NULLs, and so a list too.
CREATE OR REPLACE TEMP TABLE _history AS
WITH rated AS (
    SELECT * FROM ${rated}
    WHERE user_id BETWEEN $low AND $high
)

SELECT
    users.user_id,
    rated.movie_id,
    rated.rating,
    rated.rated_at
FROM _listed_users AS users
LEFT JOIN rated ON users.user_id = rated.user_id
WHERE users.batch = $batch
