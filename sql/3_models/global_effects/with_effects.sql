-- Any relation with a user_id, a movie_id and a rated_at, plus each effect's variable and amount,
-- and the rating that they add up to.
--     amount = slope * (variable - centre)
--
-- A variable is NULL where a date, a year, the user or the movie is unknown. Its amount is then 0.
-- own_rating is the row's rating if the rows come from train, and otherwise NULL.
-- @for k _effect_variables.count
CREATE MACRO _with_effects(pairs, of_users, of_movies, own_rating) AS TABLE
    SELECT
        asked.*,
        _root_days(person.first_day, asked.rated_at) AS user_time,
        _root_days(movie.first_day, asked.rated_at) AS movie_time,
        1 AS user_variable_1,
        user_time AS user_variable_2,
        movie_time AS user_variable_3,
        _mean_of_others(movie.mean, movie.support, own_rating, overall.mean) AS user_variable_4,
        movie.log_support AS user_variable_5,
        movie.year AS user_variable_6,
        1 AS movie_variable_1,
        movie_time AS movie_variable_2,
        user_time AS movie_variable_3,
        _mean_of_others(person.mean, person.support, own_rating, overall.mean) AS movie_variable_4,
        person.log_support AS movie_variable_5,
        NULL::DOUBLE AS movie_variable_6,  -- users have no year
        for_each(k, coalesce(person.slope_k * (user_variable_k - person.centre_k), 0))
            AS user_amount_k,
        for_each(k, coalesce(movie.slope_k * (movie_variable_k - movie.centre_k), 0))
            AS movie_amount_k,
        overall.mean + sum_over(k, user_amount_k + movie_amount_k) AS expected
    FROM query_table(pairs) AS asked
    LEFT JOIN query_table(of_users) AS person ON asked.user_id = person.user_id
    LEFT JOIN query_table(of_movies) AS movie ON asked.movie_id = movie.movie_id
    CROSS JOIN overall
