-- The id of the one movie that has this id, or else this text in its title.
CREATE MACRO _named_movie(wanted) AS
(
    WITH by_id AS (
        SELECT movie_id
        FROM movies
        WHERE movie_id::VARCHAR = wanted::VARCHAR
    ),

    found AS (
        SELECT movie_id FROM by_id
        UNION ALL
        SELECT movie_id FROM _matching_movies(wanted::VARCHAR)
        WHERE matches AND NOT EXISTS (SELECT 1 FROM by_id)
    )

    SELECT
        CASE
            WHEN count(*) = 1 THEN any_value(movie_id)
            ELSE error(count(*) || ' movies match ' || wanted || '. Give an id, or a whole title.')
        END
    FROM found
)
