-- Fit the users and the movies in turn: all of them in every round, unless the data is large.
-- One row per round.
--
-- On large data the rounds run on a sample of the users. Then everyone takes two steps, and the
-- movies one more on all the ratings. The first of the two stops short, after which the second
-- lands as near as a third would. The priors hold still meanwhile: learn_prior is right only for
-- the rows that were whitened together.
-- @repeat user_fit, user_prior, movie_fit, movie_prior
CREATE TEMP TABLE factor_rounds AS
WITH users AS (
    SELECT
        count(*) FILTER (WHERE in_sample) AS in_sample,
        count(*) FILTER (WHERE support > 0) AS everyone
    FROM numbered_users
),

counted AS (
    SELECT
        *,
        unnest(generate_series(1, rounds + if(in_sample < everyone, 2, 0))) AS round
    FROM factor_plan
    CROSS JOIN users
)

SELECT
    round,
    if(round > rounds, everyone, in_sample) AS last_user,
    CASE
        WHEN round = rounds + 1 THEN 0.8
        WHEN round > 1 AND round < rounds THEN 1.6
        ELSE 1
    END::DOUBLE AS reach,
    round <= rounds AS user_prior,
    round != rounds + 1 AS movie_fit,
    round <= rounds AS movie_prior
FROM counted
