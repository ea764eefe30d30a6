-- The votes of also_liked, with a bonus for movies that are rated well.
-- Replace this paragraph with your own method: the report prints it.
-- @title My ranker
CREATE MACRO ${name}(history, allowed, n) AS TABLE
    -- A ranker is a macro that gives user_id, movie_id and score for the movies that it proposes.
    --     history   user_id, movie_id, rating, rated_at    the ratings of the users to list
    --     allowed   movie_id                               the movies to choose from
    --     n                                                how long a list is wanted
    -- Seen and filtered movies are left out afterwards, and a short list is filled up.
    -- What it learns goes in tables before it, made from train, movies and other models.
    --
    -- Score this file with:  netflix-sql run --model THIS_FILE.sql
    SELECT
        voted.user_id,
        voted.movie_id,
        voted.score * exp(0.1 * (movie_stats.mean - overall.mean)) AS score,
        voted.because_id  -- optional: the movie of the history to name as the reason
    FROM rank_also_liked(history, allowed, n) AS voted
    INNER JOIN movie_stats USING (movie_id)
    CROSS JOIN overall
