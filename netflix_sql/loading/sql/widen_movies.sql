CREATE OR REPLACE TABLE train AS
SELECT * REPLACE (movie_id::${movie_type} AS movie_id) FROM train
