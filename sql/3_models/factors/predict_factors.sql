-- Describe each user and each movie by a few numbers, and multiply the two.
--     prediction = mean + spread * (p_1 * q_1 + p_2 * q_2 + ... + drift * time) + the day's mood
--
-- The factors p and q are fitted to the ratings by variational Bayes: each has a variance as well
-- as a value, and is pulled toward a prior that is learned too, so nothing needs tuning. The prior
-- depends on attributes, such as genres, and on what was rated: someone who chose ten westerns is
-- expected to have a western fan's factors before any of their stars are read. An unknown user or
-- movie gets what the prior expects.
-- Sources: Lim and Teh, "Variational Bayesian Approach to Movie Rating Prediction" (2007); Koren,
-- "Factorization Meets the Neighborhood" (2008), "Collaborative Filtering with Temporal Dynamics"
-- (2009).
-- @title Matrix factorization

-- Any relation with a user_id, a movie_id and a rated_at, plus the rating that the factors expect
-- for each row, and the drift's part in it. It is not yet moved onto the scale.
-- @for k factor_plan.rank
CREATE MACRO _factors_for(pairs) AS TABLE
    SELECT
        asked.*,
        coalesce(person.support, 0) AS user_support,
        coalesce(movie.support, 0) AS movie_support,
        overall.spread * coalesce(person.drift, 0) * coalesce(movie.drift, newcomer.drift)
        * _time_in_history(
            epoch(asked.rated_at), person.first_second, person.mean_second, person.last_second
        ) AS drifted,
        overall.mean + drifted + overall.spread
        * sum_over(k, coalesce(person.p_k, newcomer.p_k) * coalesce(movie.q_k, newcomer.q_k))
            AS expected
    FROM query_table(pairs) AS asked
    LEFT JOIN user_factors AS person ON asked.user_id = person.user_id
    LEFT JOIN movie_factors AS movie ON asked.movie_id = movie.movie_id
    CROSS JOIN _newcomer_factors AS newcomer
    CROSS JOIN overall;

-- People rate what suits them, so a stranger who rates a movie is like its other raters. This is
-- how much higher those rated it than an unknown user would, shrunk. One row per movie in train.
-- The latest ratings count seven times as much as the earliest.
-- @shareable
-- @for k factor_plan.rank
CREATE TABLE _audience_bias AS
WITH period AS (
    SELECT
        min(first_second) AS start,
        nullif(max(last_second) - start, 0) AS seconds
    FROM user_factors
),

weighed AS (
    SELECT
        movie_id,
        rating,
        coalesce(0.25 + 1.5 * (epoch(rated_at) - start) / seconds, 1) AS weight
    FROM train
    CROSS JOIN period
),

sums AS (
    SELECT
        movie_id,
        sum(weight * rating) AS stars,
        sum(weight) AS weight
    FROM weighed
    GROUP BY movie_id
)

SELECT
    movie_id,
    (stars - weight * (mean + spread * sum_over(k, newcomer.p_k * movie.q_k))) / (weight + 60)
        AS bias
FROM sums
INNER JOIN movie_factors AS movie USING (movie_id)
CROSS JOIN _newcomer_factors AS newcomer
CROSS JOIN overall;

CREATE MACRO predict_factors(pairs, history := 'train') AS TABLE
    WITH same_day AS (
        SELECT * FROM _rated_that_day(pairs, history)
    ),

    moods AS (
        SELECT
            user_id,
            rated_at::DATE AS day,
            sum(rating - expected) / (count(*) + 25) AS mood
        FROM _factors_for('same_day')
        GROUP BY user_id, day
    )

    -- The audience's bias gives way as the user's own ratings come in.
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(
            asked.expected + coalesce(moods.mood, 0)
            + coalesce(audience.bias, 0) / (1 + asked.user_support),
            overall.lowest,
            overall.highest
        ) AS prediction
    FROM _factors_for(pairs) AS asked
    LEFT JOIN moods ON asked.user_id = moods.user_id AND asked.rated_at::DATE = moods.day
    LEFT JOIN _audience_bias AS audience ON asked.movie_id = audience.movie_id
    CROSS JOIN overall
