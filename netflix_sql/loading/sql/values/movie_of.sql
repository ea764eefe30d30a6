-- The movie of a file named like mv_0000123.txt. DuckDB works it out once for many rows.
CREATE OR REPLACE TEMP MACRO movie_of(path) AS
regexp_extract(path, '(\d+)\.\w+$', 1)::INTEGER
