-- Fit the users and the movies in turn: all of them in every round, unless the data is large.
-- One row per round.
--
-- On large data the rounds run on a sample of the users. Then everyone takes three steps. Before
-- the last, the less-rated movies, of which the sample says least, take one on all ratings. The
-- priors hold still meanwhile: learn_prior is right only for the rows that were whitened together.
-- @repeat user_fit, user_prior, movie_fit, movie_prior
CREATE TEMP TABLE factor_rounds AS
WITH users AS (
    SELECT
        count(*) FILTER (WHERE in_sample) AS in_sample,
        count(*) FILTER (WHERE support > 0) AS everyone
    FROM numbered_users
),

movies_from_least_rated AS (
    SELECT
        number,
        sum(support) OVER (ORDER BY number DESC) AS ratings_so_far
    FROM numbered_movies
),

counted AS (
    SELECT
        *,
        unnest(generate_series(1, rounds + if(in_sample < everyone, 3, 0))) AS round,
        rounds - round AS still_to_come
    FROM factor_plan
    CROSS JOIN users
)

SELECT
    round,
    if(still_to_come < 0, everyone, in_sample) AS last_user,
    if(still_to_come < 0, (
        SELECT min(number) FROM movies_from_least_rated
        WHERE ratings_so_far <= 3 * sampled
    ), 1) AS first_movie,
    if(round > 1 AND still_to_come > 0, 1.6, 1)::DOUBLE AS reach,
    still_to_come >= 0 AS user_prior,
    still_to_come >= 0 AS movie_prior,
    still_to_come >= 0 OR still_to_come = -2 AS movie_fit
FROM counted
