-- A movie's nearest neighbors. Name the movie by its id, or by its title or a part of that.
CREATE MACRO similar_to(movie, n := 10) AS TABLE
    SELECT
        movie_similarity.neighbor_id,
        movies.title,
        movies.year,
        movie_similarity.similarity,
        movie_similarity.support
    FROM movie_similarity
    LEFT JOIN movies ON movie_similarity.neighbor_id = movies.movie_id
    WHERE movie_similarity.movie_id = _named_movie(movie) AND movie_similarity.rank <= n
    ORDER BY movie_similarity.rank
