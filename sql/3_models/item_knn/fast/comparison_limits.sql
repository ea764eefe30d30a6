-- The two limits that keep time and space from growing with the square of the data. One row.
--   * Only a pool of the most-rated movies can be somebody's neighbor, so that at most about
--     36 million similarities are worked out.
--   * A much-rated movie is compared on a sample of its raters, so that at most about 3 billion
--     co-ratings are summed. Past `sampled_above` ratings the sample grows with the square root of
--     the support, which spends them where most predictions are asked for.
--
-- Neither applies up to 1.5 billion co-ratings among up to 10,000 movies, or 150 million among
-- any number. --thorough allows four times as much. `pool`, unless it is 0, sets the first limit by
-- hand and lifts the second. `of_movies` and `of_users` give the support of each.

CREATE MACRO _comparison_limits(of_movies, of_users, pool) AS TABLE
    WITH counts AS (
        SELECT
            (SELECT count(*) FROM query_table(of_movies)) AS movie_count,
            (SELECT CASE WHEN thorough THEN 4 ELSE 1 END FROM effort_settings) AS effort,
            sum(support) AS rating_count,
            sum(support * support) AS co_rating_count
        FROM query_table(of_users)
    ),

    ranked AS (
        SELECT
            *,
            co_rating_count <= effort * CASE WHEN movie_count <= 10000 THEN 1.5e9 ELSE 1.5e8 END
                AS is_small,
            row_number() OVER most_rated_first AS place,
            sum(support) OVER most_rated_first / rating_count AS share_so_far,
            -- The ratings left if every movie with more than this one were sampled.
            sqrt(support) * sum(sqrt(support)) OVER most_rated_first
            + rating_count * (1 - share_so_far) AS ratings_left
        FROM query_table(of_movies)
        CROSS JOIN counts
        WINDOW most_rated_first AS (ORDER BY support DESC ROWS UNBOUNDED PRECEDING)
    ),

    pooled AS (
        SELECT
            max(place) AS pool_size,
            -- How many co-ratings with the pool a rating has, on average.
            least(pool_size, max(share_so_far * co_rating_count / rating_count)) AS partners
        FROM ranked
        WHERE
            CASE
                WHEN pool > 0 THEN place <= pool
                ELSE
                    is_small
                    OR place <= 50
                    OR least(place * movie_count, share_so_far * co_rating_count) <= effort * 3.6e7
            END
    )

    SELECT
        pool_size,
        partners,
        coalesce(max(support) FILTER (
            WHERE pool > 0 OR is_small OR ratings_left * partners <= effort * 3e9
        ), 10) AS sampled_above,
        pool = 0 AND (pool_size < max(place) OR sampled_above < max(support)) AS is_shortcut
    FROM ranked
    CROSS JOIN pooled
    GROUP BY pool_size, partners;

-- One row if the limits apply to movies.
CREATE VIEW _item_knn_shortcuts AS
SELECT
    format('item_knn takes its neighbors from the {:,} most-rated movies', pool_size)
        AS shortcut
FROM _comparison_limits('movie_stats', 'user_stats', (SELECT pool FROM item_knn_settings))
WHERE is_shortcut AND EXISTS (SELECT 1 FROM movie_similarity)
