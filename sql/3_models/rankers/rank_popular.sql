-- The movies that most people liked, whoever is asking.
--     score = how many ratings of the movie are at or above "liked"
--
-- It is the mark to beat, and it fills the other rankers' lists where they run short.
-- @title The most liked movies

-- How many people liked each movie. One row per movie in train.
-- @shareable
-- @column likes: How many of its ratings count as liked.
CREATE TABLE _movie_likes AS
SELECT
    movie_id,
    count(*) FILTER (WHERE rating >= (SELECT liked FROM _liking)) AS likes
FROM train
GROUP BY movie_id;

CREATE MACRO rank_popular(history, allowed, n) AS TABLE
    WITH chart AS (
        SELECT
            movie_id,
            likes,
            row_number() OVER (ORDER BY likes DESC, movie_id ASC) AS chart_place
        FROM _movie_likes
        SEMI JOIN query_table(allowed) USING (movie_id)
    ),

    -- Far enough down the chart that n are left, whichever the user has seen.
    places AS (
        SELECT
            user_id,
            unnest(generate_series(1, n + count(*))) AS chart_place
        FROM query_table(history)
        GROUP BY user_id
    )

    SELECT
        places.user_id,
        chart.movie_id,
        chart.likes AS score
    FROM places
    INNER JOIN chart USING (chart_place)
