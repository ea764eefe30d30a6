-- Count and drop the rows that --not-rated marks. A row comes back for a side that has no ratings.
CREATE TEMP TABLE IF NOT EXISTS future AS SELECT * FROM train
WHERE FALSE;

INSERT INTO counts
SELECT
    'not rated' AS item,
    (
        SELECT count(*) FROM train
        WHERE rating IS NULL
    )
    + (
        SELECT count(*) FROM future
        WHERE rating IS NULL
    ) AS quantity;

DELETE FROM train
WHERE rating IS NULL;

DELETE FROM future
WHERE rating IS NULL;

CREATE TEMP VIEW all_read AS
SELECT * FROM train
UNION ALL
SELECT * FROM future;

SELECT FALSE AS is_future
WHERE NOT EXISTS (SELECT 1 FROM (SELECT 1 FROM train LIMIT 1) AS one)  -- noqa: AM09
UNION ALL
SELECT TRUE AS is_future
WHERE 'future' IN (SELECT role FROM taken) AND NOT EXISTS (SELECT 1 FROM future);
