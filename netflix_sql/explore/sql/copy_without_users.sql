-- The tables that no step makes and that hold nothing about a user, nor a user's own SQL.
CREATE TABLE exported.main.netflix_sql AS SELECT * FROM netflix.main.netflix_sql;
CREATE TABLE exported.main.movies AS SELECT * FROM movies;
CREATE TABLE exported.main.split AS SELECT * FROM split;
CREATE TABLE exported.main.load_summary AS SELECT * FROM load_summary;
CREATE TABLE exported.main.load_files AS SELECT * FROM load_files;

CREATE TABLE exported.main.outside_tables AS SELECT * FROM outside_tables
WHERE FALSE;

CREATE TABLE exported.main.build_steps AS SELECT * FROM netflix.main.build_steps
WHERE FALSE;

CREATE TABLE exported.main.settings AS SELECT * FROM settings
WHERE NOT list_contains(getvariable('own')::VARCHAR[], model || '_settings');

CREATE TABLE exported.main.models AS
SELECT
    model,
    rung,
    if(model IN (SELECT model FROM model_files), 'Your own model', title) AS title,
    if(model IN (SELECT model FROM model_files), '', method) AS method
FROM models
