-- The ten things that matter in this file, each with a query to try.
-- @column name: A table, view or macro.
-- @column what: What it holds.
-- @column try: A query. Some need item_knn built, and recommend needs top_picks.
CREATE VIEW start_here AS
WITH things (name, what, try) AS (
    VALUES
        ('scores', 'The leaderboard', 'FROM scores'),
        ('ratings', 'Every rating', 'FROM ratings LIMIT 10'),
        ('movies', 'Titles and years', 'FROM movies LIMIT 10'),
        ('best_movies', 'A named query', 'FROM best_movies(n := 5)'),
        ('recommend', 'A user''s list', 'FROM recommend((SELECT min(user_id) FROM train))'),
        ('movie_similarity', 'Alike movies', 'FROM movie_similarity WHERE rank = 1'),
        ('predictions', 'What each model says', 'FROM predictions LIMIT 10'),
        ('compare', 'Is a gain real?', 'FROM compare(''item_knn'', ''movie_mean'')'),
        ('settings', 'What you can change', 'FROM settings'),
        ('build_steps', 'All the SQL', 'SELECT step, sql FROM build_steps')
)

SELECT * FROM things
