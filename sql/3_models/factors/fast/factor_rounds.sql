-- Fit the users and the movies in turn: all of them in every round, unless the data is large.
-- One row per round.
--
-- On large data the rounds run on a sample of the users, and the early ones, which only find the
-- rough shape, on a quarter of it. Then everyone takes three steps, with the priors held still.
-- Before the last, the less-rated movies, of which the sample says least, take one on all ratings.
-- @repeat user_fit, user_prior, movie_fit, movie_prior
CREATE TEMP TABLE factor_rounds AS
WITH users AS (
    SELECT
        count(*) FILTER (WHERE in_sample) AS in_sample,
        count(*) FILTER (WHERE support > 0) AS everyone,
        sum(support) > (SELECT sample_ratings FROM factors_settings) AS is_large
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
    CASE
        WHEN still_to_come < 0 THEN everyone
        WHEN still_to_come < rounds / 4 OR NOT is_large THEN in_sample
        ELSE least(in_sample, greatest(2000, in_sample // if(still_to_come < rounds / 2, 2, 4)))
    END AS last_user,
    if(still_to_come < 0, (
        SELECT min(number) FROM movies_from_least_rated
        WHERE ratings_so_far <= 3 * sampled
    ), 1) AS first_movie,
    if(round > 1 AND still_to_come > 0, 1.6, 1)::DOUBLE AS reach,
    still_to_come >= 0 AS user_prior,
    still_to_come >= 0 AS movie_prior,
    still_to_come >= 0 OR still_to_come = -2 AS movie_fit
FROM counted
