-- The first rule of a fair split that the data breaks, with a statement that mends it.
WITH faults AS (
    SELECT
        1 AS code,
        user_id,
        movie_id
    FROM (
        SELECT * FROM train
        UNION ALL
        SELECT * FROM answers
    ) AS rated
    WHERE user_id IS NULL OR movie_id IS NULL OR rating IS NULL OR NOT isfinite(rating)
    UNION ALL
    SELECT
        2 AS code,
        user_id,
        movie_id
    FROM train
    SEMI JOIN answers USING (user_id, movie_id)
    UNION ALL
    SELECT
        3 AS code,
        user_id,
        movie_id
    FROM train
    GROUP BY user_id, movie_id
    HAVING count(*) > 1
    UNION ALL
    SELECT
        4 AS code,
        user_id,
        movie_id
    FROM answers
    GROUP BY user_id, movie_id
    HAVING count(*) > 1
    UNION ALL
    SELECT
        5 AS code,
        user_id,
        movie_id
    FROM (
        SELECT
            * EXCLUDE (rating),
            1 AS side
        FROM answers
        UNION ALL
        SELECT
            *,
            -1 AS side
        FROM targets
    ) AS both_sides
    GROUP BY user_id, movie_id, rated_at
    HAVING sum(side) != 0
    UNION ALL
    SELECT
        6 AS code,
        NULL AS user_id,
        movie_id
    FROM movies
    GROUP BY movie_id
    HAVING count(*) > 1
),

remedies AS (
    SELECT
        'DELETE FROM {0} WHERE user_id IS NULL OR movie_id IS NULL OR rating IS NULL '
        || 'OR NOT isfinite(rating)' AS drop_incomplete,
        'DELETE FROM {0} WHERE rowid NOT IN (SELECT max(rowid) FROM {0} GROUP BY {1})' AS keep_last
),

rules AS (
    SELECT
        unnest([1, 2, 3, 4, 5, 6]) AS code,
        unnest([
            'row(s) of train or answers lack an id or a finite rating',
            'held-out pair(s) are in train too, so models would see the answers',
            'pair(s) are repeated in train',
            'pair(s) are repeated in answers',
            'pair(s) differ between targets and answers',
            'movie(s) are repeated in movies'
        ]) AS fault,
        unnest([
            format(drop_incomplete, 'train') || '; ' || format(drop_incomplete, 'answers'),
            'DELETE FROM train WHERE (user_id, movie_id) '
            || 'IN (SELECT (user_id, movie_id) FROM answers)',
            format(keep_last, 'train', 'user_id, movie_id'),
            format(keep_last, 'answers', 'user_id, movie_id'),
            'DELETE FROM targets; INSERT INTO targets SELECT * EXCLUDE (rating) FROM answers',
            format(keep_last, 'movies', 'movie_id')
        ]) AS remedy
    FROM remedies
)

SELECT
    count(*) AS row_count,
    rules.fault,
    min(concat_ws(' and ', 'user ' || faults.user_id, 'movie ' || faults.movie_id)) AS example,
    rules.remedy
FROM faults
INNER JOIN rules ON faults.code = rules.code
GROUP BY rules.code, rules.fault, rules.remedy
ORDER BY rules.code
LIMIT 1
