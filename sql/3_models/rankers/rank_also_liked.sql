-- People who liked this also liked that. Each movie that the user has rated votes for the k movies
-- most like it, and the votes are added up:
--     score = sum(say of the rating * cosine of the two movies)
--
-- A rating has more say the higher and the more recent it is.
-- Source: Deshpande and Karypis, "Item-Based Top-N Recommendation Algorithms" (2004).
-- @title Votes for similar movies

-- Each movie's k nearest neighbors, by cosine. One row per movie.
-- @shareable
-- @column links: The neighbors, each with its cosine as its weight.
CREATE TABLE _also_liked_neighbors AS
SELECT
    voter.movie_id,
    list({ 'neighbor_id': other.movie_id, 'weight': untied(near.cosine, near.neighbor) }) AS links
FROM nearest_cosines AS near
INNER JOIN movie_numbers AS voter ON near.movie = voter.movie
INNER JOIN movie_numbers AS other ON near.neighbor = other.movie
WHERE near.rank <= (SELECT k FROM also_liked_settings)
GROUP BY voter.movie_id;

CREATE MACRO rank_also_liked(history, allowed, n) AS TABLE
    WITH its_memory AS (
        SELECT memory FROM also_liked_settings
    ),

    user_says AS (
        SELECT * FROM _says(history, 'its_memory')
    )

    SELECT * FROM _votes('user_says', '_also_liked_neighbors', history, allowed)
