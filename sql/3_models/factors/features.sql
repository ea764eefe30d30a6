-- Find the main directions of who rated what, whatever the stars. One row per round.
--
-- Give each movie some random numbers, add them up for each user, and add those up for each movie
-- again. Movies with the same audience come to hold the same numbers. This is subspace iteration:
-- it tends to the leading singular vectors of the who-rated-what matrix.
-- @repeat user_directions, movie_directions
CREATE TEMP TABLE direction_rounds AS
SELECT
    unnest(range(5)) AS round,
    max(number) AS last_user
FROM numbered_users
WHERE in_sample;

-- Where the search for directions starts: seeded random numbers. One row per movie.
CREATE TEMP TABLE movie_directions_start AS
SELECT
    numbered_movies.number,
    numbered_movies.support,
    list_transform(
        generate_series(1, factor_plan.directions),
        lambda place: (uniform(factors_settings.seed, place, numbered_movies.number) - 0.5)::FLOAT
    ) AS vector
FROM numbered_movies
CROSS JOIN factor_plan
CROSS JOIN factors_settings;

-- For each user, the sum of the vectors of the movies they rated; or the same for each movie and
-- its raters. Only the users up to last_user take part.
--     vector = sum(other's vector / sqrt((own support + 50) * (other's support + 50)))
--
-- Dividing by the support keeps blockbusters and heavy raters from taking over. The 50 keeps a
-- handful of rare movies that share one rater from doing so instead.
-- @for d factor_plan.directions
CREATE TEMP MACRO sum_across(own_number, other_number, own_rows, other_vectors, last_user) AS TABLE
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
        WHERE numbered_ratings.user_number <= last_user
        GROUP BY own_number
    )

    SELECT
        own.number,
        own.support,
        own.in_sample,
        [
            for_each(d, (coalesce(sums.direction_d, 0) / sqrt(own.support + 50))::FLOAT)
        ] AS vector
    FROM query_table(own_rows) AS own
    LEFT JOIN sums ON own.number = sums.number;

-- The same rows with their vectors remixed, so that over the sample the entries are uncorrelated
-- and each has a mean square of 1.
-- @for f factor_plan.features
CREATE TEMP MACRO whiten(vectors) AS TABLE
    WITH entries AS (
        SELECT
            generate_subscripts(vector, 1) AS position,
            unnest(vector)::DOUBLE AS entry,
            for_each(f, vector[f]::DOUBLE) AS entry_f
        FROM query_table(vectors)
        WHERE in_sample
    ),

    mean_products AS (
        SELECT
            position,
            -- A vector of directions alone is shorter than one of features, which leaves NULLs.
            list_filter(
                [for_each(f, avg(entry * entry_f))], lambda product: product IS NOT NULL
            ) AS products
        FROM entries
        GROUP BY position
    ),

    mix AS (
        SELECT list(weights ORDER BY position) AS all_weights
        FROM whitening('mean_products')
    )

    SELECT
        given.* EXCLUDE (vector),
        list_transform(
            mix.all_weights,
            lambda weights: list_dot_product(given.vector::DOUBLE[], weights)::FLOAT
        ) AS vector
    FROM query_table(vectors) AS given
    CROSS JOIN mix;

-- Where each user in the sample lies along the directions: the sum of their movies. One row each.
CREATE TEMP TABLE user_directions AS
WITH sampled_users AS (
    SELECT *
    FROM numbered_users
    WHERE in_sample
)

SELECT *
FROM sum_across(
    user_number, movie_number, 'sampled_users', 'movie_directions', getvariable('last_user')
);

-- Where each movie lies along the directions: the sum of its raters. One row per movie.
-- Without the whitening, every direction would drift toward the strongest one.
CREATE TEMP TABLE movie_directions AS
WITH summed AS (
    SELECT *
    FROM sum_across(
        movie_number, user_number, 'numbered_movies', 'user_directions', getvariable('last_user')
    )
)

SELECT *
FROM whiten('summed');

-- What is known of each user or movie without looking at a single star: a constant, the
-- logarithm of the support, and the directions of who rated what, all whitened.
--
-- The directions are rescaled to a sum over sqrt(support), as SVD++ scales its implicit feedback.
CREATE TEMP MACRO as_features(directions) AS TABLE
    WITH described AS (
        SELECT
            number,
            in_sample,
            [1, ln(1 + support)]::FLOAT[]
            || [(entry * sqrt((support + 50) / (support + 1)))::FLOAT FOR entry IN vector] AS vector
        FROM query_table(directions)
    )

    SELECT
        number,
        vector AS features
    FROM whiten('described');

-- What each user's choice of movies says about them. One row per user, in the sample or not.
CREATE TEMP TABLE user_features AS
WITH directions AS (
    SELECT *
    FROM sum_across(
        user_number,
        movie_number,
        'numbered_users',
        'movie_directions',
        (SELECT count(*) FROM numbered_users)
    )
)

SELECT *
FROM as_features('directions');

-- What each movie's audience says about it. One row per movie.
CREATE TEMP TABLE movie_features AS
SELECT *
FROM as_features('movie_directions')
