-- The factors, from their start to the stored tables. Each row of factor_rounds computes
-- user_fit, user_prior, movie_fit and movie_prior again, in that order.

-- The users before the first round. Factor 2 is 1, so that the movies' factor 2 acts as the movie
-- bias. The variances say how far each factor may move at first.
CREATE TEMP TABLE user_fit_start AS
SELECT
    number,
    support,
    support AS ratings,
    0.7 * support AS squared_error,
    [if(k = 2, 1, 0)::FLOAT FOR k IN range(1, rank + 2)] AS factors,
    ([0.15, 0.02] || [0.1 FOR k IN range(rank - 2)] || [0.05])::FLOAT[] AS variances
FROM numbered_users
CROSS JOIN factor_plan
WHERE in_sample;

-- The movies before the first round. Factor 1 and the drift are 1, so that the users' act as their
-- bias and their drift, and factor 2 is the shrunk mean. The rest start along the directions of who
-- rated what: movies with one audience tend to please the same people.
CREATE TEMP TABLE movie_fit_start AS
SELECT
    number,
    support,
    support AS ratings,
    0.7 * support AS squared_error,
    list_concat(
        [1, standard_score(mean) * support / (support + 5)],
        [
            x * sqrt((support + 50) / (support + 1)) / 8
            FOR x IN list_resize(coalesce(vector, [])[2:], rank - 2, 0)
        ],
        [1]
    )::FLOAT[] AS factors,
    ([0.02] || [0.1 FOR k IN range(rank - 1)] || [0.02])::FLOAT[] AS variances
FROM numbered_movies
LEFT JOIN _movie_directions USING (number, support)
CROSS JOIN factor_plan
WHERE support > 0;

CREATE TEMP VIEW user_prior_start AS
SELECT * FROM learn_prior('user_fit_start', 'transposed_user_features');

CREATE TEMP VIEW movie_prior_start AS
SELECT * FROM learn_prior('movie_fit_start', 'transposed_movie_features');

CREATE TEMP TABLE user_fit AS
WITH rated AS NOT MATERIALIZED (
    SELECT * FROM numbered_ratings
    WHERE user_number <= getvariable('last_user')
),

taking_part AS (
    SELECT * FROM user_features
    WHERE number <= getvariable('last_user')
)

SELECT *
FROM improve_factors(
    user_number, movie_number, 'rated', 'taking_part',
    'user_fit', 'user_prior', 'movie_fit', 'movie_prior', 2
);

CREATE TEMP TABLE user_prior AS
SELECT * FROM learn_prior('user_fit', 'transposed_user_features');

-- A movie that nobody in the sample rated stays as it is.
CREATE TEMP TABLE movie_fit AS
WITH rated AS NOT MATERIALIZED (
    SELECT * FROM numbered_ratings
    WHERE user_number <= getvariable('last_user')
),

taking_part AS (
    SELECT * FROM movie_features
    WHERE support > 0
),

improved AS (
    SELECT *
    FROM improve_factors(
        movie_number, user_number, 'rated', 'taking_part',
        'movie_fit', 'movie_prior', 'user_fit', 'user_prior', 1
    )
)

SELECT * FROM improved
UNION ALL
SELECT movie_fit.*
FROM movie_fit
ANTI JOIN improved ON movie_fit.number = improved.number;

CREATE TEMP TABLE movie_prior AS
SELECT * FROM learn_prior('movie_fit', 'transposed_movie_features');

-- Each row's fitted factors, or, if it has no rating, what the prior expects.
CREATE TEMP MACRO final_factors(fit, described, prior) AS TABLE
    SELECT
        number,
        factors
    FROM query_table(fit)
    UNION ALL
    SELECT
        number,
        matrix_times(belief.weights, features) AS factors
    FROM query_table(described)
    CROSS JOIN query_table(prior) AS belief
    WHERE support = 0;

-- Each user's tastes, as factors to be multiplied by a movie's. One row per user in train, and per
-- other user who has attributes.
-- @for k factor_plan.rank
-- @column p_k: How much the user cares for this factor. p_1 began as the user's bias.
-- @column drift: How much the user's ratings rose from the first to the last.
-- @column mean_second: The mean time of the user's ratings.
CREATE TABLE user_factors AS
SELECT
    user_id,
    support,
    first_second,
    mean_second,
    last_second,
    factors[-1] AS drift,
    for_each(k, factors[k]) AS p_k
FROM numbered_users
INNER JOIN final_factors('user_fit', 'user_features', 'user_prior') USING (number)
ORDER BY user_id;

-- Each movie's traits, as factors to be multiplied by a user's. One row per movie in train, and per
-- other movie that has attributes.
-- @shareable
-- @for k factor_plan.rank
-- @column q_k: How much of this factor the movie has. q_2 began as the movie's bias.
-- @column drift: How much of a user's drift shows in this movie's ratings; about 1.
CREATE TABLE movie_factors AS
SELECT
    movie_id,
    support,
    factors[-1] AS drift,
    for_each(k, factors[k]) AS q_k
FROM numbered_movies
INNER JOIN final_factors('movie_fit', 'movie_features', 'movie_prior') USING (number);

-- The factors of a user or a movie of which nothing is known: the priors' means. One row.
-- @shareable
-- @for k factor_plan.rank
-- @column p_k: This factor for an unknown user.
-- @column q_k: This factor for an unknown movie.
-- @column drift: How much of a user's drift shows in an unknown movie's ratings.
CREATE TABLE _newcomer_factors AS
SELECT
    for_each(k, user_prior.weights[k][1]) AS p_k,
    for_each(k, movie_prior.weights[k][1]) AS q_k,
    movie_prior.weights[-1][1] AS drift
FROM user_prior
CROSS JOIN movie_prior
