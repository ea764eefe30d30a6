-- Store the ratings in _merged that differ from what is there, and return a sentence about them.
-- A pair is held out if it was, if it came as a future rating, or if the split is by a probe that
-- lists it.
CREATE OR REPLACE TEMP TABLE _changes AS
WITH set_aside AS (
    SELECT
        user_id,
        movie_id
    FROM given_pairs
    WHERE '--' || source = (SELECT command FROM split)
)

SELECT
    _merged.*,
    _known.train_row,
    _known.rating IS NULL AS is_new,
    _arriving.is_future AND NOT coalesce(_known.is_future, FALSE) AS is_new_future,
    is_new_future OR (NOT is_new AND _known.train_row IS NULL) OR EXISTS (
        SELECT 1 FROM set_aside
        WHERE
            is_new AND set_aside.user_id = _merged.user_id AND set_aside.movie_id = _merged.movie_id
    ) AS is_held_out
FROM _merged
INNER JOIN _arriving USING (user_id, movie_id)
LEFT JOIN _known USING (user_id, movie_id)
WHERE
    is_new_future OR _merged.rating IS DISTINCT FROM _known.rating
    OR _merged.rated_at IS DISTINCT FROM _known.rated_at;

CREATE OR REPLACE TEMP TABLE _counts AS
WITH users AS (
    SELECT DISTINCT user_id FROM _changes
    WHERE is_new
),

movies AS (
    SELECT DISTINCT movie_id FROM _changes
    WHERE is_new
)

SELECT
    count(*) FILTER (is_new) AS added,
    count(*) - added AS changed,
    (SELECT count(*) FROM _arriving) - count(*) AS same,
    (SELECT count(*) FROM users ANTI JOIN answers USING (user_id) ANTI JOIN train USING (user_id))
        AS users,
    (
        SELECT count(*)
        FROM movies
        ANTI JOIN answers USING (movie_id)
        ANTI JOIN train USING (movie_id)
    )
        AS movies
FROM _changes;

DELETE FROM train
WHERE rowid IN (
    SELECT train_row FROM _changes
    WHERE train_row IS NOT NULL
);

DELETE FROM answers USING _changes
WHERE
    _changes.is_held_out
    AND answers.user_id = _changes.user_id AND answers.movie_id = _changes.movie_id;

DELETE FROM targets USING _changes
WHERE
    _changes.is_held_out
    AND targets.user_id = _changes.user_id AND targets.movie_id = _changes.movie_id;

INSERT INTO train
SELECT COLUMNS('^(user_id|movie_id|rating|rated_at)$') FROM _changes
WHERE NOT is_held_out
ORDER BY movie_id, user_id;

INSERT INTO answers
SELECT COLUMNS('^(user_id|movie_id|rating|rated_at)$') FROM _changes
WHERE is_held_out;

INSERT INTO targets
SELECT COLUMNS('^(user_id|movie_id|rated_at)$') FROM _changes
WHERE is_held_out;

INSERT INTO given_pairs BY NAME
SELECT
    user_id,
    movie_id,
    'future' AS source
FROM _changes
WHERE is_new_future;

-- A movie that has a title keeps all that is known of it.
DELETE FROM movies
WHERE
    title IS NULL
    AND movie_id::VARCHAR IN (
        SELECT new.movie_id::VARCHAR FROM staged.main.movies AS new
        WHERE new.title IS NOT NULL
    );

INSERT INTO movies BY NAME
SELECT * FROM staged.main.movies AS new
WHERE new.movie_id::VARCHAR NOT IN (SELECT old.movie_id::VARCHAR FROM movies AS old);

-- The record of the load grows only by files that brought something.
CREATE OR REPLACE TEMP TABLE _summary AS
WITH items AS (
    SELECT * FROM load_summary
    UNION ALL
    SELECT
        100 + added.position AS position,
        added.item,
        CASE added.item
            WHEN 'ratings kept' THEN _counts.added
            WHEN 'repeated' THEN added.quantity + _counts.changed + _counts.same
            WHEN 'users' THEN _counts.users
            WHEN 'movies' THEN _counts.movies
            ELSE added.quantity
        END AS quantity
    FROM staged.main.load_summary AS added
    CROSS JOIN _counts
    WHERE
        _counts.added + _counts.changed > 0 AND added.item NOT LIKE 'probe%'
        -- An earlier release did not count these.
        AND (added.item NOT IN ('users', 'movies') OR added.item IN (SELECT item FROM load_summary))
)

SELECT
    row_number() OVER (ORDER BY min(position)) AS position,
    item,
    CASE item
        WHEN 'titles' THEN (SELECT count(title) FROM movies)
        WHEN 'probe rows without a rating'
            THEN sum(quantity) - (
                SELECT count(*) FROM given_pairs
                SEMI JOIN (
                    SELECT * FROM _changes
                    WHERE is_new
                ) AS new
                    USING (user_id, movie_id)
                WHERE source = 'probe'
            )
        ELSE sum(quantity)
    END AS quantity
FROM items
GROUP BY item;

DELETE FROM load_summary;
INSERT INTO load_summary SELECT * FROM _summary
ORDER BY position;

INSERT INTO load_files
SELECT * REPLACE (replace(role, 'past', 'appended') AS role) FROM _files_read
WHERE role IN ('past', 'future') AND EXISTS (SELECT 1 FROM _changes);

UPDATE netflix_sql SET
    load_arguments = load_arguments || ' && netflix-sql load --append ' || ${words}
WHERE EXISTS (SELECT 1 FROM _changes);

UPDATE split
SET description = regexp_replace(description, '(, in edited data)?: ', ', appended ratings aside\0')
WHERE
    description NOT LIKE '%appended%' AND regexp_matches(
        command, '^--(date|latest|random)') AND EXISTS (
        SELECT 1 FROM _changes
        WHERE is_new
    );

DROP TABLE temp.repeats;
DROP TABLE temp.settled;

SELECT
    format(
        'Appended: new ratings {:,}; changed {:,}; the same or older {:,}; '
        || 'new users {:,}; new movies {:,}.',
        added, changed, same, users, movies
    ) AS summary
FROM _counts;
