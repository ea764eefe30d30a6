-- The pair to predict. Unless a day is given, a target keeps its own time and others have none.
CREATE OR REPLACE TEMP TABLE asked_pairs AS
WITH pair AS (
    SELECT
        _the_user($user) AS user_id,
        _the_movie($movie) AS movie_id
)

SELECT
    pair.user_id,
    pair.movie_id,
    coalesce(cast_to_type($day, targets.rated_at), targets.rated_at) AS rated_at
FROM pair
LEFT JOIN targets ON pair.user_id = targets.user_id AND pair.movie_id = targets.movie_id
