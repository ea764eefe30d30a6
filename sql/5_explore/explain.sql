-- The parts of a prediction, for one pair. `predict --explain` calls explain_MODEL.

-- The columns of an explanation, and no rows: for a model that is not made of parts.
CREATE TEMP MACRO explain_nothing(pairs) AS TABLE
    SELECT
        0 AS position,
        '' AS part,
        NULL::VARCHAR AS neighbor_id,
        NULL::VARCHAR AS title,
        NULL::DOUBLE AS rating,
        NULL::DOUBLE AS weight,
        0::DOUBLE AS contribution
    FROM query_table(pairs)
    WHERE FALSE;

-- The three parts of the baseline.
CREATE TEMP MACRO explain_baseline(pairs) AS TABLE
    SELECT * FROM explain_nothing(pairs)
    UNION ALL BY NAME
    SELECT
        unnest([-3, -2, -1]) AS position,
        unnest(['mean', 'movie bias', 'user bias']) AS part,
        unnest([overall_mean, movie_effect, user_effect]) AS contribution
    FROM baseline_for(pairs);

-- The lists of nearest_rated_movies or nearest_raters, as one row per pair and neighbor.
CREATE TEMP MACRO each_neighbor(near) AS TABLE
    SELECT
        user_id,
        movie_id,
        generate_subscripts(weights, 1) AS rank,
        unnest(neighbor_ids) AS neighbor_id,
        unnest(weights) AS similarity,
        unnest(stars) AS rating,
        unnest(residuals) AS residual
    FROM query_table(near);

-- The baseline's parts, and each neighbor's share of the weighted mean.
CREATE TEMP MACRO explain_item_knn(pairs) AS TABLE
    WITH near_movies AS (SELECT * FROM nearest_rated_movies(pairs))

    SELECT * FROM explain_baseline(pairs)
    UNION ALL BY NAME
    SELECT
        near.rank AS position,
        'neighbor' AS part,
        near.neighbor_id::VARCHAR AS neighbor_id,
        movies.title,
        near.rating,
        near.similarity AS weight,
        near.similarity * near.residual
        / (sum(near.similarity) OVER () + item_knn_settings.damping) AS contribution
    FROM each_neighbor('near_movies') AS near
    LEFT JOIN movies ON near.neighbor_id = movies.movie_id
    CROSS JOIN item_knn_settings;

-- Each neighbor's share, and the baseline's parts if the neighbors only adjust it or are none.
CREATE TEMP MACRO explain_user_knn(pairs) AS TABLE
    WITH near_users AS (SELECT * FROM nearest_raters(pairs))

    SELECT parts.* FROM explain_baseline(pairs) AS parts
    CROSS JOIN user_knn_settings
    WHERE aggregation = 'residuals' OR NOT EXISTS (SELECT 1 FROM near_users)
    UNION ALL BY NAME
    SELECT
        rank AS position,
        'neighbor' AS part,
        neighbor_id::VARCHAR AS neighbor_id,
        'user ' || neighbor_id AS title,
        rating,
        similarity AS weight,
        CASE aggregation
            WHEN 'mean' THEN rating / count(*) OVER ()
            WHEN 'weighted' THEN similarity * rating / sum(similarity) OVER ()
            ELSE similarity * residual / (sum(similarity) OVER () + damping)
        END AS contribution
    FROM each_neighbor('near_users')
    CROSS JOIN user_knn_settings
