-- Each user's and each movie's slopes: lines through what the baseline leaves unexplained.
-- One pass over train fits all the slopes of a side.

-- What the effects know of a movie. One row per movie in train.
-- @shareable
-- @column number: From 1 upward, which lets a GROUP BY use an array.
-- @column year: The year of release, or the mean year if it is unknown.
-- @column log_support: The logarithm of the support.
CREATE TABLE _movie_facts AS
SELECT
    movie_id,
    (row_number() OVER (ORDER BY movie_id))::INTEGER AS number,
    movie_bias.bias,
    movie_stats.support,
    ln(movie_stats.support) AS log_support,
    coalesce(movies.year, avg(movies.year) OVER (), 0) AS year
FROM movie_stats
INNER JOIN movie_bias USING (movie_id)
LEFT JOIN movies USING (movie_id);

-- The same of a user. One row per user in train.
-- @column number: From 1 upward, which lets a GROUP BY use an array.
-- @column log_support: The logarithm of the support.
-- @column in_sample: Whether the movies' slopes learn from this user.
CREATE TABLE _user_facts AS
SELECT
    user_id,
    (row_number() OVER (ORDER BY user_id))::INTEGER AS number,
    user_bias.bias,
    user_stats.support,
    ln(user_stats.support) AS log_support,
    thorough OR uniform('slopes', user_id, 0) * overall.support < 1e7 AS in_sample
FROM user_stats
INNER JOIN user_bias USING (user_id)
CROSS JOIN overall
CROSS JOIN effort_settings;

-- One row if some users are left out of that sample, as above ten million ratings.
CREATE VIEW _global_effects_shortcuts AS
SELECT 'the movies'' global effects rest on a sample of the users' AS shortcut
FROM _user_facts
HAVING NOT bool_and(in_sample);

-- The ratings, with their residuals and variables. A rating must not be explained by a bias that
-- contains it, so its own share is taken out of each.
CREATE TEMP VIEW effect_points AS
SELECT
    person.number AS user_number,
    movie.number AS movie_number,
    person.in_sample,
    train.rated_at,
    train.rating - overall.mean - movie.bias - person.bias AS residual,
    epoch(train.rated_at) AS second,
    movie.bias - residual / (movie.support + 4) AS movie_effect,
    movie.log_support AS movie_log_support,
    movie.year,
    person.bias - residual / (person.support + 4) AS user_effect,
    person.log_support AS user_log_support
FROM train
INNER JOIN _movie_facts AS movie ON train.movie_id = movie.movie_id
INNER JOIN _user_facts AS person ON train.user_id = person.user_id
CROSS JOIN overall;

-- The number of variables on a side. One row.
CREATE TEMP TABLE effect_variables AS
SELECT 4 AS count;

-- For each user or movie, a slope on each of the variables x, and the variable's mean, its centre.
--     slope = sum(residual * (x - centre)) / (sum((x - centre)^2) + noise / variance of the slopes)
--
-- The last term is the shrinkage. The true slopes vary by as much as the unshrunk ones vary beyond
-- what noise alone would give (empirical Bayes). If they do not, every slope is 0.
-- @for k effect_variables.count
CREATE TEMP MACRO fit_slopes(points, own_number, x_1, x_2, x_3, x_4) AS TABLE
    -- Plain sums take half the time of regr_sxy and regr_sxx. Only x_1, the time, can be NULL.
    WITH sums AS (
        SELECT
            own_number AS number,
            count(*) AS support,
            sum(residual) AS total,
            sum(residual * residual) AS squares,
            min(second) AS first_second,
            max(second) AS last_second,
            for_each(k, avg(x_k)) AS centre_k,
            for_each(k, sum(x_k * x_k)) AS squares_k,
            for_each(k, sum(residual * x_k)) AS products_k,
            count(second) AS dated,
            sum(residual) FILTER (WHERE second IS NOT NULL) AS dated_total
        FROM query_table(points)
        GROUP BY own_number
    ),

    centred AS (
        SELECT
            *,
            sum(squares) OVER () / sum(support) OVER () AS noise,
            for_each(k, products_k - centre_k * if(k = 1, dated_total, total)) AS covariation_k,
            for_each(k, squares_k - centre_k ** 2 * if(k = 1, dated, support)) AS variation_k
        FROM sums
    ),

    -- A variation that is within the rounding of those sums counts as none.
    varying AS (
        SELECT
            *,
            for_each(k, if(variation_k > 1e-9 + 1e-12 * squares_k, variation_k, NULL)) AS lever_k
        FROM centred
    ),

    pooled AS (
        SELECT
            for_each(k, sum(covariation_k * covariation_k / lever_k - noise) / sum(lever_k))
                AS slope_variance_k
        FROM varying
    )

    SELECT
        number,
        total / (support + 10) AS level,
        first_second,
        last_second,
        for_each(k, centre_k) AS centre_k,
        for_each(k, CASE
            WHEN slope_variance_k > 0 AND lever_k IS NOT NULL
                THEN covariation_k / (lever_k + shrinkage_scale * noise / slope_variance_k)
            ELSE 0
        END) AS slope_k
    FROM varying
    CROSS JOIN pooled
    CROSS JOIN global_effects_settings;

-- Each user's slopes on time and on the movie's bias, support and year. One row per user in train.
-- @for k effect_variables.count
-- @column number: The user's number in _user_facts.
-- @column level: The mean residual, shrunk.
-- @column centre_k: The mean of this variable.
-- @column slope_k: Stars gained per unit of this variable.
CREATE TABLE _user_slopes AS
SELECT *
FROM fit_slopes('effect_points', user_number, second, movie_effect, movie_log_support, year);

-- Each movie's slopes on time, on the user's bias and support, and on how much the user rated that
-- day. One row per movie that the sample rated.
--
-- Someone who rates dozens of movies in a day rates them from memory, and remembers the very good
-- and the very bad. Source: Koren, "The BellKor Solution to the Netflix Grand Prize" (2009).
-- @shareable
-- @for k effect_variables.count
-- @column number: The movie's number in _movie_facts.
-- @column level: The mean residual, shrunk.
-- @column centre_k: The mean of this variable.
-- @column slope_k: Stars gained per unit of this variable.
CREATE TABLE _movie_slopes AS
WITH sampled AS (
    SELECT
        *,
        if(rated_at IS NULL, 0, ln(count(*) OVER (PARTITION BY user_number, rated_at::DATE)))
            AS log_that_day
    FROM effect_points
    WHERE in_sample
)

SELECT *
FROM fit_slopes('sampled', movie_number, second, user_effect, user_log_support, log_that_day)
