-- Each user's and each movie's slopes: lines through what the baseline leaves unexplained.
-- One pass over train fits all the slopes of a side.

-- What the effects know of a movie. One row per movie in train.
-- @shareable
-- @column year: The year of release, or the mean year if it is unknown.
-- @column log_support: The logarithm of the support.
CREATE TABLE _movie_facts AS
SELECT
    movie_id,
    movie_bias.bias,
    movie_stats.support,
    ln(movie_stats.support) AS log_support,
    coalesce(movies.year, avg(movies.year) OVER (), 0) AS year
FROM movie_stats
INNER JOIN movie_bias USING (movie_id)
LEFT JOIN movies USING (movie_id);

-- The same of a user. One row per user in train.
-- @column log_support: The logarithm of the support.
CREATE TABLE _user_facts AS
SELECT
    user_id,
    user_bias.bias,
    user_stats.support,
    ln(user_stats.support) AS log_support
FROM user_stats
INNER JOIN user_bias USING (user_id);

-- The ratings, with their residuals and variables. A rating must not be explained by a bias that
-- contains it, so its own share is taken out of each.
CREATE TEMP VIEW effect_points AS
SELECT
    train.user_id,
    train.movie_id,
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
CREATE TEMP MACRO fit_slopes(own_id, x_1, x_2, x_3, x_4) AS TABLE
    WITH sums AS (
        SELECT
            own_id AS id,
            count(*) AS support,
            sum(residual) AS total,
            sum(residual * residual) AS squares,
            min(second) AS first_second,
            max(second) AS last_second,
            for_each(k, avg(x_k)) AS centre_k,
            for_each(k, regr_sxy(residual, x_k)) AS covariation_k,
            for_each(k, regr_sxx(residual, x_k)) AS variation_k
        FROM effect_points
        GROUP BY own_id
    ),

    varying AS (
        SELECT
            *,
            sum(squares) OVER () / sum(support) OVER () AS noise,
            for_each(k, CASE WHEN variation_k > 1e-9 THEN variation_k END) AS lever_k
        FROM sums
    ),

    pooled AS (
        SELECT
            for_each(k, sum(covariation_k * covariation_k / lever_k - noise) / sum(lever_k))
                AS slope_variance_k
        FROM varying
    )

    SELECT
        id,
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
-- @column id: The user.
-- @column level: The mean residual, shrunk.
-- @column centre_k: The mean of this variable.
-- @column slope_k: Stars gained per unit of this variable.
CREATE TABLE _user_slopes AS
SELECT * FROM fit_slopes(user_id, second, movie_effect, movie_log_support, year);

-- Each movie's slopes on time and on the user's bias and support. One row per movie in train.
-- @shareable
-- @for k effect_variables.count
-- @column id: The movie.
-- @column level: The mean residual, shrunk.
-- @column centre_k: The mean of this variable.
-- @column slope_k: Stars gained per unit of this variable.
CREATE TABLE _movie_slopes AS
SELECT * FROM fit_slopes(movie_id, second, user_effect, user_log_support, NULL::DOUBLE)
