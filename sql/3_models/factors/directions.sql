-- The main directions of who rated what, whatever the stars.
--
-- Give each movie some random numbers, add them up for each user, and add those up for each movie
-- again. Movies with the same audience come to hold the same numbers. This is subspace iteration:
-- it tends to the leading singular vectors of the who-rated-what matrix.

-- For each user, the sum of the vectors of the movies they rated; or the same for each movie and
-- its raters. Only the users from first_user to last_user take part.
--     vector = sum(other's vector / sqrt((own support + 50) * (other's support + 50)))
--
-- Dividing by the support keeps blockbusters and heavy raters from taking over. The 50 keeps a
-- handful of rare movies that share one rater from doing so instead.
-- @for d factor_plan.directions
CREATE TEMP MACRO sum_across(own_number, other_number, own_rows, other_vectors) AS TABLE
    WITH other AS (
        SELECT
            number,
            for_each(d, vector[d] / sqrt(support + 50)) AS direction_d
        FROM query_table(other_vectors)
    ),

    sums AS (
        SELECT
            own_number AS number,
            for_each(d, sum(other.direction_d)) AS direction_d
        FROM numbered_ratings
        INNER JOIN other ON other_number = other.number
        WHERE user_number BETWEEN getvariable('first_user') AND getvariable('last_user')
        GROUP BY own_number
    )

    SELECT
        own.*,
        [for_each(d, (sums.direction_d / sqrt(own.support + 50))::FLOAT)] AS vector
    FROM query_table(own_rows) AS own
    INNER JOIN sums ON own.number = sums.number;

-- Seeded random numbers. One row per movie in train.
CREATE TEMP TABLE _movie_directions_start AS
SELECT
    number,
    support,
    [(uniform(seed, d, number) - 0.5)::FLOAT FOR d IN generate_series(1, directions)] AS vector
FROM numbered_movies
CROSS JOIN factor_plan
CROSS JOIN factors_settings
WHERE support > 0;

-- The sum of each user's movies. One row per user in the sample.
CREATE TEMP TABLE user_directions AS
SELECT *
FROM sum_across(user_number, movie_number, 'numbered_users', '_movie_directions');

-- The sum of each movie's raters. One row per movie that the sample rated.
-- Without the whitening, every direction would drift toward the strongest one.
-- @shareable
-- @column number: The movie's number while the factors were fitted.
-- @column vector: Where the movie lies along each direction.
CREATE TABLE _movie_directions AS
WITH summed AS (
    SELECT *
    FROM sum_across(movie_number, user_number, 'numbered_movies', 'user_directions')
)

SELECT
    movie_id,
    number,
    support,
    vector
FROM whiten('summed');

-- One row per round.
-- @repeat user_directions, _movie_directions
CREATE TEMP TABLE direction_rounds AS
SELECT
    unnest(range(5)) AS round,
    1 AS first_user,
    max(number) AS last_user
FROM numbered_users
WHERE in_sample
