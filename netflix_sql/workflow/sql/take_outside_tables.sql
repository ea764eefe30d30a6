-- Bring load_files up to date with that of the catalog `staged`, and list the outside tables to
-- drop or, if `is_new`, to copy. The role 'table NAME' was found beside the ratings, and
-- '--with NAME' was asked for.
CREATE OR REPLACE TEMP TABLE _staying AS
SELECT * FROM load_files
WHERE
    NOT ${replacing}
    OR (role LIKE '--with %' AND role[8:] IN (SELECT table_name FROM duckdb_tables()));

-- A table that was only found takes nobody's place.
CREATE OR REPLACE TEMP TABLE _files_read AS
WITH judged AS (
    SELECT
        *,
        role LIKE 'table %' AND (
            list_contains(string_split(${taken}, ','), role[7:])
            OR role[7:] IN (SELECT split_part(_staying.role, ' ', 2) FROM _staying)
        ) AS is_in_the_way,
        rowid AS position
    FROM staged.main.load_files
)

SELECT
    file_name,
    CASE WHEN is_in_the_way THEN '' ELSE layout END AS layout,
    CASE WHEN is_in_the_way THEN 'left aside' ELSE role END AS role,
    files
FROM judged
ORDER BY position;

CREATE OR REPLACE TEMP TABLE _coming AS
SELECT split_part(role, ' ', 2) AS name
FROM _files_read
WHERE split_part(role, ' ', 1) IN ('table', '--with');

DELETE FROM load_files;

INSERT INTO load_files
SELECT * FROM _staying
WHERE split_part(role, ' ', 2) NOT IN (SELECT name FROM _coming);

-- `append/store.sql` lists the files of ratings, if they bring anything new.
INSERT INTO load_files
SELECT * FROM _files_read
WHERE ${replacing} OR split_part(role, ' ', 1) IN ('table', '--with');

SELECT
    name,
    TRUE AS is_new
FROM _coming
UNION ALL
SELECT
    name,
    FALSE AS is_new
FROM outside_tables
WHERE name NOT IN (SELECT split_part(role, ' ', 2) FROM load_files);
