-- Put the ratings of the catalog `staged` beside those that their pairs have already, in the table
-- `repeats`, for the rule that settles repeats in any load.
CREATE OR REPLACE TEMP TABLE _merged AS SELECT * FROM train
WHERE FALSE;

CREATE OR REPLACE TEMP TABLE _arriving AS
SELECT
    *,
    FALSE AS is_future
FROM _merged;

INSERT INTO _arriving
SELECT
    *,
    (user_id, movie_id) IN (
        SELECT (user_id, movie_id) FROM staged.main.given_pairs
        WHERE source = 'future'
    ) AS is_future
FROM staged.main.train;

CREATE OR REPLACE TEMP TABLE _known AS
WITH both_sides AS (
    SELECT
        *,
        rowid AS train_row
    FROM train
    SEMI JOIN _arriving USING (user_id, movie_id)
    UNION ALL
    SELECT
        *,
        NULL AS train_row
    FROM answers
    SEMI JOIN _arriving USING (user_id, movie_id)
)

SELECT
    both_sides.*,
    given_pairs.source IS NOT NULL AS is_future
FROM both_sides
LEFT JOIN given_pairs
    ON
        both_sides.user_id = given_pairs.user_id AND both_sides.movie_id = given_pairs.movie_id
        AND given_pairs.source = 'future';

-- An average stands for the ratings that went into it, and one that is there does not count again.
CREATE OR REPLACE TEMP TABLE repeats AS
WITH old AS (
    SELECT
        _known.user_id,
        _known.movie_id,
        unnest(coalesce(averaged.parts, [_known.rating])) AS rating,
        _known.rated_at,
        _known.is_future
    FROM _known
    LEFT JOIN _averaged_ratings AS averaged
        ON
            _known.user_id::VARCHAR = averaged.user_id
            AND _known.movie_id::VARCHAR = averaged.movie_id AND _known.rating = averaged.rating
),

new AS (
    SELECT
        _arriving.user_id,
        _arriving.movie_id,
        unnest(coalesce(averaged.parts, [_arriving.rating])) AS rating,
        _arriving.rated_at,
        _arriving.is_future
    FROM _arriving
    LEFT JOIN staged.main._averaged_ratings AS averaged
        ON
            _arriving.user_id::VARCHAR = averaged.user_id
            AND _arriving.movie_id::VARCHAR = averaged.movie_id
            AND _arriving.rating = averaged.rating
)

SELECT * EXCLUDE (is_future)
FROM (
    SELECT * FROM old
    UNION ALL
    (
        SELECT * FROM new
        EXCEPT ALL
        SELECT * FROM old
    )
) AS parts
QUALIFY is_future = max(is_future) OVER (PARTITION BY user_id, movie_id);

DELETE FROM _averaged_ratings AS averaged USING _arriving
WHERE
    averaged.user_id = _arriving.user_id::VARCHAR
    AND averaged.movie_id = _arriving.movie_id::VARCHAR;
