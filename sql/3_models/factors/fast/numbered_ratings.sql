-- The users, numbered 1, 2, 3... in a seeded random order. One row per user in train.
--
-- A join or a GROUP BY on such numbers is a look-up in an array, whatever the real ids are.
-- The first users are the sample on which most of the fitting is done: enough to hold
-- sample_ratings ratings, and at least 2,000. On small data that is everyone.
CREATE TEMP TABLE numbered_users AS
SELECT
    user_stats.user_id,
    user_stats.support,
    (row_number() OVER shuffled)::INTEGER AS number,
    number <= 2000
    OR sum(user_stats.support) OVER shuffled <= factors_settings.sample_ratings AS in_sample
FROM user_stats
CROSS JOIN factors_settings
WINDOW shuffled AS (
    ORDER BY uniform(factors_settings.seed, user_stats.user_id, 0), user_stats.user_id
);

-- The movies, numbered 1, 2, 3... like numbered_users. One row per movie in train.
CREATE TEMP TABLE numbered_movies AS
SELECT
    movie_id,
    mean,
    support,
    (row_number() OVER (ORDER BY movie_id))::INTEGER AS number,
    TRUE AS in_sample
FROM movie_stats;

-- A rating in standard deviations from the mean, so that one set of constants serves every
-- rating scale. If all ratings are equal it is 0.
CREATE TEMP MACRO standard_score(rating) AS
(coalesce(
    (rating - (SELECT overall.mean FROM overall))
    / (SELECT CASE WHEN overall.lowest < overall.highest THEN overall.spread END FROM overall),
    0
));

-- The training ratings in twelve bytes each, for the many passes that follow. One row per rating.
--
-- They are sorted by user, so a pass reads the users' factors in order rather than at random,
-- and a pass over the sample skips the rest of the table.
CREATE TEMP TABLE numbered_ratings AS
SELECT
    numbered_users.number AS user_number,
    numbered_movies.number AS movie_number,
    standard_score(train.rating)::FLOAT AS score
FROM train
INNER JOIN numbered_users ON train.user_id = numbered_users.user_id
INNER JOIN numbered_movies ON train.movie_id = numbered_movies.movie_id
ORDER BY user_number
