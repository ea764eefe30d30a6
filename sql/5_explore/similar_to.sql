-- The movies most like one, by weight of evidence. Name it by its id, its title or a part of that.

-- The neighbors of a movie's id, the best attested first.
--
-- A correlation says that people who saw both agree about them, but any two well-known movies
-- share enough raters to agree by chance. It says more if many of the neighbor's raters chose this
-- movie too, and if the two have genres in common:
--     overlap  = (raters in common - 1) / (the neighbor's raters + 10) ^ 2/3
--     kinship  = (genres of both + 1) / (genres of either + 1)
--     evidence = overlap * sqrt(kinship) * similarity ^ 1/4
-- Neighbors that rest on two raters or one come last.
CREATE MACRO _best_neighbors(movie, n) AS TABLE
    WITH weighed AS (
        SELECT
            alike.*,
            other.title,
            other.year,
            (alike.support - 1) / pow(theirs.support + 10, 2 / 3) AS overlap,
            (coalesce(len(list_intersect(own.genres, other.genres)), 0) + 1)
            / (list_unique(list_concat(own.genres, other.genres)) + 1) AS kinship
        FROM movie_similarity AS alike
        INNER JOIN movie_stats AS theirs ON alike.neighbor_id = theirs.movie_id
        LEFT JOIN movies AS own ON alike.movie_id = own.movie_id
        LEFT JOIN movies AS other ON alike.neighbor_id = other.movie_id
        WHERE alike.movie_id = movie
    )

    SELECT
        neighbor_id,
        title,
        year,
        similarity,
        support
    FROM weighed
    ORDER BY
        support > 2 DESC,
        overlap * sqrt(coalesce(kinship, 1)) * pow(similarity, 0.25) DESC,
        rank ASC
    LIMIT n;

CREATE MACRO similar_to(movie, n := 10) AS TABLE
    SELECT * FROM _best_neighbors(_named_movie(movie), n)
    WHERE _is_current('movie_similarity')
