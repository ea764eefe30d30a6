-- A newcomer's list, shaped like train.
CREATE OR REPLACE TEMP TABLE train AS
WITH listed AS (
    SELECT
        unnest($movies) AS id,
        unnest($stars) AS rating
)

SELECT
    'you' AS user_id,
    movies.movie_id,
    listed.rating
FROM listed
INNER JOIN movies ON listed.id = movies.movie_id::VARCHAR
