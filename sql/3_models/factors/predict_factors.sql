-- Describe each user and each movie by a few numbers, and multiply the two.
--     prediction = mean + spread * (p_1 * q_1 + p_2 * q_2 + ...)
--
-- The factors p and q are fitted to the ratings by variational Bayes: each has a variance as well
-- as a value, and is pulled toward a prior that is learned too, so nothing needs tuning. The prior
-- depends on what was rated: someone who chose ten westerns is expected to have a western fan's
-- factors before any of their stars are read. An unknown user or movie gets the factors typical
-- of those with the fewest ratings.
-- Sources: Lim and Teh, "Variational Bayesian Approach to Movie Rating Prediction" (2007); for
-- learning from what was rated, Koren, "Factorization Meets the Neighborhood" (2008).
-- @title Matrix factorization

-- The factors of a user or a movie that train does not hold. One row.
--
-- They are the mean of the known ones, weighted by 1 / support: a newcomer is most like those
-- with the fewest ratings. A further weight of 5 is shared out by support, so that one odd user
-- with a single rating cannot speak for all newcomers.
-- @for k factor_plan.rank
-- @column p_k: This factor for an unknown user.
-- @column q_k: This factor for an unknown movie.
CREATE TABLE _newcomer_factors AS
WITH known_users AS (
    SELECT
        *,
        1 / support + 5 * support / sum(support) OVER () AS likeness
    FROM user_factors
),

known_movies AS (
    SELECT
        *,
        1 / support + 5 * support / sum(support) OVER () AS likeness
    FROM movie_factors
),

new_user AS (
    SELECT for_each(k, weighted_avg(p_k, likeness)::FLOAT) AS p_k
    FROM known_users
),

new_movie AS (
    SELECT for_each(k, weighted_avg(q_k, likeness)::FLOAT) AS q_k
    FROM known_movies
)

SELECT
    new_user.*,
    new_movie.*
FROM new_user
CROSS JOIN new_movie;

-- Any relation with a user_id and a movie_id, plus the rating that the factors expect for each
-- row. It is not yet moved onto the scale.
-- @for k factor_plan.rank
CREATE MACRO _with_factors(pairs) AS TABLE
    SELECT
        asked.*,
        overall.mean + overall.spread * (
            sum_over(
                k,
                coalesce(user_factors.p_k, newcomer.p_k) * coalesce(movie_factors.q_k, newcomer.q_k)
            )
        ) AS expected
    FROM query_table(pairs) AS asked
    LEFT JOIN user_factors ON asked.user_id = user_factors.user_id
    LEFT JOIN movie_factors ON asked.movie_id = movie_factors.movie_id
    CROSS JOIN _newcomer_factors AS newcomer
    CROSS JOIN overall;

CREATE MACRO predict_factors(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(asked.expected, overall.lowest, overall.highest) AS prediction
    FROM _with_factors(pairs) AS asked
    CROSS JOIN overall
