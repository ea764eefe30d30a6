-- One row per group of files that have the same role and layout, and per file that was left aside.
CREATE TABLE load_files AS
WITH files AS (
    SELECT
        role,
        name,
        layout,
        rowid AS position
    FROM taken
    UNION ALL
    SELECT DISTINCT
        'left aside' AS role,
        name,
        '' AS layout,
        NULL AS position
    FROM unnest(from_json(${offered}, '["VARCHAR"]')) AS offered (name)
    WHERE regexp_replace(name, '(?i)\.(gz|frame)$', '') NOT IN (SELECT taken.name FROM taken)
)

SELECT
    CASE
        WHEN count(*) = 1 THEN min(name)
        WHEN count(*) = 2 OR role = 'left aside' THEN array_to_string(min(name, 9), ', ')
        ELSE min(name) || ' to ' || max(name)
    END || CASE WHEN role = 'left aside' AND count(*) > 9 THEN ', ...' ELSE '' END AS file_name,
    layout
    || CASE WHEN role IN ('past', 'future') THEN getvariable('scale')::VARCHAR ELSE '' END
        AS layout,
    role,
    count(*)::INTEGER AS files
FROM files
GROUP BY role, files.layout
ORDER BY role LIKE '--with%', min(position) NULLS LAST;

-- The load is done, and an outside table may have one of these names.
DROP VIEW IF EXISTS temp.all_read;
DROP TABLE IF EXISTS temp.taken;
DROP TABLE IF EXISTS temp.counts;
DROP TABLE IF EXISTS temp.future;
DROP TABLE IF EXISTS temp.titles;
DROP TABLE IF EXISTS temp.side_rows;
DROP TABLE IF EXISTS temp.probe;
DROP TABLE IF EXISTS temp.rated;
DROP TABLE IF EXISTS temp.repeats;
DROP TABLE IF EXISTS temp.repeated_pairs;
DROP TABLE IF EXISTS temp.settled;
DROP TABLE IF EXISTS temp.train_user_ids;
DROP TABLE IF EXISTS temp.train_movie_ids;
DROP TABLE IF EXISTS temp.future_user_ids;
DROP TABLE IF EXISTS temp.future_movie_ids;
