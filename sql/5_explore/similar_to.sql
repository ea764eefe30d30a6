-- The movies most like one, by weight of evidence. Name it by its id, its title or a part of that.

-- The neighbors of a movie's id, the best attested first.
--
-- A correlation says that people who saw both agree about them, but any two well-known movies
-- share enough raters to agree by chance. That the same people chose both says more:
--     overlap  = (raters in common - 1) / sqrt(the one's raters * (the other's raters + 5))
--     evidence = overlap * similarity ^ 1/4
-- Neighbors that rest on two raters or one come last.
CREATE MACRO _best_neighbors(movie, n) AS TABLE
    SELECT
        alike.neighbor_id,
        movies.title,
        movies.year,
        alike.similarity,
        alike.support
    FROM movie_similarity AS alike
    INNER JOIN movie_stats AS theirs ON alike.neighbor_id = theirs.movie_id
    LEFT JOIN movies ON alike.neighbor_id = movies.movie_id
    WHERE alike.movie_id = movie
    ORDER BY
        alike.support > 2 DESC,
        -- The one's raters are the same in every row, so they do not change the order.
        (alike.support - 1) / sqrt(theirs.support + 5) * pow(alike.similarity, 0.25) DESC,
        alike.rank ASC
    LIMIT n;

CREATE MACRO similar_to(movie, n := 10) AS TABLE
    SELECT * FROM _best_neighbors(_named_movie(movie), n)
    WHERE _is_current('movie_similarity')
