-- Add simple effects to the baseline: of time, of the day, and of what kind of movie meets what
-- kind of user.
--     prediction = baseline + sum of weight * slope * (variable - centre) + weight * the day's mood
--
-- Each effect gives every user (or every movie) a slope on one variable, such as the time or the
-- movie's popularity. The data sets how far each slope is shrunk, and a trial inside train sets
-- each effect's weight, so an effect that does not carry over to new ratings fades out. An effect
-- is 0 where the date, the user or the movie is unknown.
-- Source: Bell and Koren, "Scalable Collaborative Filtering with Jointly Derived Neighborhood
-- Interpolation Weights" (2007).
-- @title Global effects

-- The baseline, and each effect's amount in stars before it is weighed. One row per pair.
CREATE MACRO _effects_for(pairs, history := 'train') AS TABLE
    WITH same_day AS (
        SELECT * FROM _rated_that_day(pairs, history)
    ),

    days AS (
        SELECT
            user_id,
            rated_at::DATE AS day,
            count(*) AS ratings,
            sum(rating - expected)
            / (count(*) + (SELECT day_shrinkage FROM global_effects_settings)) AS mood
        FROM baseline_for('same_day')
        GROUP BY user_id, day
    )

    SELECT
        asked.user_id,
        asked.movie_id,
        asked.expected,
        u.level AS user_again,
        u.slope_1 * (u.last_second - u.first_second)
        * _time_in_history(epoch(asked.rated_at), u.first_second, u.centre_1, u.last_second)
            AS user_x_time,
        u.slope_2 * (asked.movie_effect - u.centre_2) AS user_x_movie_mean,
        u.slope_3 * (coalesce(movie.log_support, 0) - u.centre_3) AS user_x_movie_support,
        u.slope_4 * (movie.year - u.centre_4) AS user_x_release_year,
        m.slope_1 * (m.last_second - m.first_second) * sign(person.support)
        * _time_in_history(epoch(asked.rated_at), m.first_second, m.centre_1, m.last_second)
            AS movie_x_time,
        m.slope_2 * (person.bias - m.centre_2) AS movie_x_user_mean,
        m.slope_3 * (person.log_support - m.centre_3) AS movie_x_user_support,
        CASE
            WHEN asked.rated_at IS NOT NULL AND person.support > 0
                THEN m.slope_4 * (ln(1 + coalesce(days.ratings, 0)) - m.centre_4)
        END AS movie_x_rated_that_day,
        days.mood AS user_x_day
    FROM baseline_for(pairs) AS asked
    LEFT JOIN _user_facts AS person ON asked.user_id = person.user_id
    LEFT JOIN _movie_facts AS movie ON asked.movie_id = movie.movie_id
    LEFT JOIN _user_slopes AS u ON person.number = u.number
    LEFT JOIN _movie_slopes AS m ON movie.number = m.number
    LEFT JOIN days ON asked.user_id = days.user_id AND asked.rated_at::DATE = days.day;

-- The same with one row per pair and effect.
CREATE MACRO _effect_amounts(pairs) AS TABLE
    WITH amounts AS (
        SELECT * FROM _effects_for(pairs)
    )

    SELECT * REPLACE (coalesce(value, 0) AS value)
    FROM amounts
    UNPIVOT INCLUDE NULLS (value FOR feature IN (COLUMNS(* EXCLUDE (user_id, movie_id, expected))));

-- The amounts for the ratings that the inner split sets aside, fitted without them.
-- @given train = inner_train, targets = inner_targets
CREATE TEMP TABLE effects_trial AS
SELECT * FROM _effect_amounts('targets');

-- How far each effect is believed: a ridge regression over the trial. One row per effect.
-- @shareable
-- @column feature: The effect.
-- @column weight: What its amount is multiplied by.
CREATE TABLE _effect_weights AS
WITH examples AS (
    SELECT
        effects_trial.*,
        rating - expected AS error
    FROM effects_trial
    INNER JOIN inner_answers USING (user_id, movie_id)
)

SELECT
    feature,
    weight
FROM ridge_regression('examples', 5);

CREATE MACRO predict_global_effects(pairs) AS TABLE
    SELECT
        user_id,
        movie_id,
        on_scale(
            any_value(expected) + sum(coalesce(weight, 0) * value),
            (SELECT lowest FROM overall),
            (SELECT highest FROM overall)
        ) AS prediction
    FROM _effect_amounts(pairs)
    LEFT JOIN _effect_weights USING (feature)
    GROUP BY user_id, movie_id
