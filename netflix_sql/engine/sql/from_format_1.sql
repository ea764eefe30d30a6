-- Format 1's bookkeeping in the shape of format 2.
CREATE OR REPLACE TEMP TABLE netflix_sql AS
SELECT
    *,
    []::VARCHAR[] AS edited,
    NULL::BIGINT AS checked_at
FROM netflix.main.netflix_sql;

CREATE OR REPLACE TEMP TABLE build_steps AS
SELECT
    *,
    NULL::VARCHAR AS checksum
FROM netflix.main.build_steps;

CREATE OR REPLACE TEMP TABLE outside_tables (name VARCHAR);

CREATE OR REPLACE TEMP TABLE _averaged_ratings (
    user_id VARCHAR, movie_id VARCHAR, rating DOUBLE, parts DOUBLE[]
);

-- It knew its files by name alone, and a group of files by its first and last.
CREATE OR REPLACE TEMP TABLE _loaded_files AS
SELECT
    file_name,
    NULL::VARCHAR AS folder_hash,
    NULL::BIGINT AS bytes
FROM netflix.main.load_files
UNION ALL
SELECT
    unnest(regexp_extract_all(load_arguments, '[^ '']+')) AS file_name,
    NULL AS folder_hash,
    NULL AS bytes
FROM netflix.main.netflix_sql
