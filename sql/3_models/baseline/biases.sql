-- The movie biases and the user biases. Each is a mean of what the rest leaves unexplained, and is
-- shrunk toward zero when it rests on few ratings.

-- How far each movie sits above or below the mean, once its raters' habits are allowed for.
-- One row per movie in train.
--     bias = sum(rating - mean - user bias) / (count + shrinkage)
-- @shareable
CREATE TABLE movie_bias AS
SELECT
    train.movie_id,
    sum(train.rating - (SELECT mean FROM overall) - coalesce(user_bias.bias, 0))
    / (count(*) + (SELECT movie_shrinkage FROM baseline_settings)) AS bias
FROM train
LEFT JOIN user_bias ON train.user_id = user_bias.user_id
GROUP BY train.movie_id;

-- How much kinder or harsher than others each user is, given the movies they chose.
-- One row per user in train.
--     bias = sum(rating - mean - movie bias) / (count + shrinkage)
CREATE TABLE user_bias AS
SELECT
    train.user_id,
    sum(train.rating - (SELECT mean FROM overall) - movie_bias.bias)
    / (count(*) + (SELECT user_shrinkage FROM baseline_settings)) AS bias
FROM train
INNER JOIN movie_bias ON train.movie_id = movie_bias.movie_id
GROUP BY train.user_id;

-- Before the first round, no user has a bias.
CREATE TEMP VIEW user_bias_start AS
SELECT
    user_id,
    0::DOUBLE AS bias
FROM train
WHERE FALSE;

-- Fit the two in turn. Each corrects the other: a movie that only kind users rated is not as good
-- as its mean says. Four rounds settle them. One row per round.
-- @repeat movie_bias, user_bias
CREATE TEMP TABLE baseline_rounds AS
SELECT
    unnest(range(CASE
        WHEN rounds > 0 THEN rounds
        WHEN EXISTS (SELECT 1 FROM _baseline_shortcuts) THEN 1
        ELSE 4
    END)) AS round
FROM baseline_settings;

-- Above 50 million ratings each round takes seconds, so there is only one. One row if so.
CREATE VIEW _baseline_shortcuts AS
SELECT 'baseline fits its biases in one round' AS shortcut
FROM overall
CROSS JOIN baseline_settings
CROSS JOIN effort_settings
WHERE overall.support > 50000000 AND baseline_settings.rounds = 0 AND NOT effort_settings.thorough
