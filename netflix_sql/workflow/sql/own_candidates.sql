-- The best candidates of a user's own ranker, for the users in _history.
CREATE TEMP TABLE _own_candidates AS
WITH all_candidates AS (
    SELECT *
    FROM rank_${model}('_history', '_allowed', ${n})
    SEMI JOIN _history USING (user_id)
    WHERE CASE
        WHEN isfinite(score::DOUBLE) THEN TRUE
        ELSE error('a score is NULL, NaN or infinite. Give coalesce() a value to fall back on.')
    END
)

SELECT * EXCLUDE (place)
FROM _best_unseen('all_candidates', '_history', '_allowed', ${n})
QUALIFY CASE
    WHEN count(*) OVER (PARTITION BY user_id, movie_id) = 1 THEN TRUE
    ELSE error('a user has a movie twice. A join matches several rows: GROUP BY the pair.')
END
