-- A few ratings and all the movies, on which to try a new ranker.
CREATE OR REPLACE TEMP TABLE _history AS SELECT * FROM train
ORDER BY user_id
LIMIT 1000;

CREATE OR REPLACE TEMP TABLE _allowed AS SELECT movie_id FROM movie_stats
