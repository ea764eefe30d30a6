-- For each pair, the two movies that the user liked and that speak most for this one.
CREATE TEMP MACRO _reasons_for(pairs) AS TABLE
    WITH near_movies AS (SELECT * FROM nearest_rated_movies(pairs))

    SELECT
        near.movie_id,
        'because you rated ' || array_to_string(
            max_by(
                format(
                    '{} {:g}★', coalesce(movies.title, 'movie ' || near.neighbor_id), near.rating
                ),
                near.similarity * (near.rating - overall.mean),
                2
            ),
            ' and '
        ) AS reason
    FROM each_neighbor('near_movies') AS near
    LEFT JOIN movies ON near.neighbor_id = movies.movie_id
    CROSS JOIN overall
    WHERE near.rating >= overall.mean
    GROUP BY near.movie_id
