-- A user's list by top_picks, from all that they have rated. One row per movie, the best first.

-- A title without its year, and without the second title that some have in brackets.
CREATE MACRO _short_title(title) AS (regexp_replace(title, ' \(.*\)\s*$', ''));

-- Lists like those of top_n, with each movie's title and the reason in words.
CREATE MACRO _with_reasons(picks, history) AS TABLE
    SELECT
        picked.user_id,
        picked.movie_id,
        picked.rank,
        movies.title,
        movies.year,
        CASE
            WHEN rated.movie_id IS NULL THEN 'because others rate it well'
            ELSE format(
                CASE
                    WHEN overall.lowest < overall.highest THEN 'because you rated {0} {1:g}★'
                    ELSE 'because you chose {0}'
                END,
                coalesce(_short_title(cause.title), 'movie ' || rated.movie_id),
                rated.rating::DOUBLE
            )
        END AS reason
    FROM query_table(picks) AS picked
    LEFT JOIN query_table(history) AS rated
        ON picked.user_id = rated.user_id AND picked.because_id = rated.movie_id
    LEFT JOIN movies ON picked.movie_id = movies.movie_id
    LEFT JOIN movies AS cause ON picked.because_id = cause.movie_id
    CROSS JOIN overall;

-- Reasons for a list made from predicted stars: the movie that the user liked, and that speaks
-- most for this one in item_knn.
CREATE TEMP MACRO with_nearest_liked(picks) AS TABLE
    WITH near_movies AS (
        SELECT * FROM nearest_rated_movies(picks)
    ),

    nearest AS (
        SELECT
            near.user_id,
            near.movie_id,
            max_by(near.neighbor_id, near.similarity * (near.rating - overall.mean)) AS because_id
        FROM each_neighbor('near_movies') AS near
        CROSS JOIN overall
        WHERE near.rating >= overall.mean
        GROUP BY near.user_id, near.movie_id
    )

    SELECT
        user_id,
        movie_id,
        picked.rank,
        nearest.because_id
    FROM query_table(picks) AS picked
    LEFT JOIN nearest USING (user_id, movie_id);

CREATE MACRO recommend(user, n := 10) AS TABLE
    WITH own_ratings AS MATERIALIZED (
        SELECT * FROM ratings
        WHERE user_id = _the_user(user) AND _is_current('rank_top_picks')
    ),

    own_candidates AS (
        SELECT * FROM rank_top_picks('own_ratings', 'movie_stats', n)
    ),

    own_list AS (
        SELECT * FROM top_n('own_candidates', 'own_ratings', 'movie_stats', n)
    )

    SELECT * EXCLUDE (user_id)
    FROM _with_reasons('own_list', 'own_ratings')
    ORDER BY rank
