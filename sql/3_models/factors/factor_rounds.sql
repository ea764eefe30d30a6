-- Fit the users and the movies in turn. One row per round.
--
-- The rounds run on the sample of users. If that is not everyone, three more follow on all users,
-- with the priors held still. That saves most of the time: at the Prize's size, one round on all
-- users costs as much as twenty on the sample.
-- @repeat user_prior, user_fit, movie_prior, movie_fit
CREATE TEMP TABLE factor_rounds AS
WITH users AS (
    SELECT
        max(number) FILTER (WHERE in_sample) AS sampled,
        max(number) AS everyone
    FROM numbered_users
),

rounds AS (
    SELECT
        users.*,
        factor_plan.rounds AS on_sample,
        unnest(generate_series(1, factor_plan.rounds + if(users.sampled < users.everyone, 3, 0)))
            AS round
    FROM factor_plan
    CROSS JOIN users
)

SELECT
    round,
    if(round <= on_sample, sampled, everyone) AS last_user,
    round <= on_sample AS user_prior,
    round <= on_sample AS movie_prior,
    round <= on_sample OR round = on_sample + 2 AS movie_fit
FROM rounds;

-- The users before the first round. One row per user in the sample.
--
-- Factor 2 is 1, so the movies' factor 2 acts as the movie bias. The rest are 0. The variances
-- say how far each factor may move at first.
-- @for k factor_plan.rank
CREATE TEMP TABLE user_fit_start AS
SELECT
    number,
    support AS ratings,
    0.7 * support AS squared_error,
    for_each(k, if(k = 2, 1, 0)::FLOAT) AS factor_k,
    for_each(k, (CASE k WHEN 1 THEN 0.15 WHEN 2 THEN 0.02 ELSE 0.08 END)::FLOAT) AS variance_k
FROM numbered_users
WHERE in_sample;

-- The movies before the first round. One row per movie.
--
-- Factor 1 is 1, so the users' factor 1 acts as the user bias, and factor 2 is the movie's shrunk
-- mean. The rest start along the directions of who rated what, which is nearer the goal than a
-- random start: movies with one audience tend to please the same people.
-- @for k factor_plan.rank
CREATE TEMP TABLE movie_fit_start AS
WITH movie AS (
    SELECT
        number,
        support,
        standard_score(mean) * support / (support + 5) AS shrunk_mean
    FROM numbered_movies
)

SELECT
    movie.number,
    movie.support AS ratings,
    0.7 * movie.support AS squared_error,
    for_each(
        k,
        (CASE k
            WHEN 1 THEN 1
            WHEN 2 THEN movie.shrunk_mean
            ELSE 0.25 * movie_features.features[k]
        END)::FLOAT
    ) AS factor_k,
    for_each(k, (CASE k WHEN 1 THEN 0.02 WHEN 2 THEN 0.1 ELSE 0.08 END)::FLOAT) AS variance_k
FROM movie
INNER JOIN movie_features ON movie.number = movie_features.number;

-- What to expect of a user's factors, learned from all the users. One row.
CREATE TEMP TABLE user_prior AS
SELECT *
FROM learn_prior('user_fit', 'user_features');

-- The users' factors and their variances, one step better each round. One row per user.
CREATE TEMP TABLE user_fit AS
WITH taking_part AS (
    SELECT *
    FROM user_features
    WHERE number <= getvariable('last_user')
)

SELECT *
FROM improve_factors(
    user_number, movie_number, 'user_fit', 'movie_fit', 'taking_part', 'user_prior'
);

-- What to expect of a movie's factors, learned from all the movies. One row.
CREATE TEMP TABLE movie_prior AS
SELECT *
FROM learn_prior('movie_fit', 'movie_features');

-- The movies' factors and their variances, one step better each round. One row per movie.
-- A movie that nobody in the sample rated stays at its start until the other users join.
CREATE TEMP TABLE movie_fit AS
WITH improved AS (
    SELECT *
    FROM improve_factors(
        movie_number, user_number, 'movie_fit', 'user_fit', 'movie_features', 'movie_prior'
    )
)

SELECT * FROM improved
UNION ALL
SELECT movie_fit.*
FROM movie_fit
ANTI JOIN improved ON movie_fit.number = improved.number;

-- Each user's tastes, as factors to be multiplied by a movie's. One row per user in train.
-- @for k factor_plan.rank
-- @column p_k: How much the user cares for this factor. p_1 began as the user's bias.
CREATE TABLE user_factors AS
SELECT
    numbered_users.user_id,
    numbered_users.support,
    for_each(k, user_fit.factor_k) AS p_k
FROM numbered_users
INNER JOIN user_fit ON numbered_users.number = user_fit.number
ORDER BY numbered_users.user_id;

-- Each movie's traits, as factors to be multiplied by a user's. One row per movie in train.
-- @shareable
-- @for k factor_plan.rank
-- @column q_k: How much of this factor the movie has. q_2 began as the movie's bias.
CREATE TABLE movie_factors AS
SELECT
    numbered_movies.movie_id,
    numbered_movies.support,
    for_each(k, movie_fit.factor_k) AS q_k
FROM numbered_movies
INNER JOIN movie_fit ON numbered_movies.number = movie_fit.number
