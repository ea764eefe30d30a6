-- Train with its users and movies numbered from 1, and its ratings in standard deviations from the
-- mean, so that one set of constants serves every scale. One row per rating.
--
-- A join or a GROUP BY on such numbers is a look-up in an array, whatever the real ids are.

-- One row per user in train or with attributes, the unrated last. The first are the sample, in a
-- seeded random order: enough to hold factor_plan.sampled ratings, and at least 2,000. On small
-- data that is everyone. The others follow by id, so that a batch of them is a range of ids.
CREATE TEMP TABLE numbered_users AS
WITH periods AS (
    SELECT
        user_id,
        epoch(min(rated_at)) AS first_second,
        avg(epoch(rated_at)) AS mean_second,
        epoch(max(rated_at)) AS last_second
    FROM train
    GROUP BY user_id
),

rated AS (
    SELECT
        periods.*,
        user_stats.support,
        uniform((SELECT seed FROM factors_settings), user_id, 0) AS lot
    FROM periods
    INNER JOIN user_stats USING (user_id)
),

everyone AS (
    SELECT
        *,
        row_number() OVER shuffled <= 2000
        OR sum(support) OVER shuffled <= (SELECT sampled FROM factor_plan) AS in_sample
    FROM rated
    WINDOW shuffled AS (ORDER BY lot, user_id)
    UNION ALL BY NAME
    SELECT DISTINCT
        user_id,
        0 AS support,
        FALSE AS in_sample
    FROM _attributes
    ANTI JOIN rated USING (user_id)
    WHERE user_id IS NOT NULL
)

SELECT
    * EXCLUDE (lot),
    (row_number() OVER in_turn)::INTEGER AS number,
    sorting_batch(sum(support) OVER in_turn, sum(support) OVER ()) AS batch
FROM everyone
WINDOW in_turn AS (ORDER BY support = 0, if(in_sample, lot, 1), user_id);

-- The users in ranges, for wide sums: those stand in an array that cannot spill. One row per range.
CREATE TEMP VIEW user_ranges AS
SELECT
    number // 65000 AS batch,
    min(number) AS first_user,
    max(number) AS last_user
FROM numbered_users
GROUP BY number // 65000;

-- One row per movie in train or with attributes, the most rated first.
CREATE TEMP TABLE numbered_movies AS
WITH described AS (
    SELECT DISTINCT movie_id
    FROM _attributes
    WHERE movie_id IS NOT NULL
)

SELECT
    movie_id,
    movie_stats.mean,
    coalesce(movie_stats.support, 0) AS support,
    movie_stats.support IS NOT NULL AS in_sample,
    (row_number() OVER (ORDER BY movie_stats.support DESC NULLS LAST, movie_id ASC))::INTEGER
        AS number
FROM movie_stats
FULL JOIN described USING (movie_id);

-- A rating in standard deviations from the mean. If all ratings are equal it is 0.
CREATE TEMP MACRO standard_score(rating) AS
(
    (rating - (SELECT mean FROM overall))
    * (SELECT if(lowest < highest, 1 / spread, 0) FROM overall)
);

-- Sorted by user, a pass reads the users' factors in order rather than at random, and a pass over
-- the sample skips the rest.
-- @batches numbered_users
CREATE TEMP TABLE numbered_ratings AS
SELECT
    person.number AS user_number,
    movie.number AS movie_number,
    standard_score(train.rating)::FLOAT AS score,
    _time_in_history(
        epoch(train.rated_at), person.first_second, person.mean_second, person.last_second
    )::FLOAT AS time
FROM train
INNER JOIN numbered_users AS person ON train.user_id = person.user_id
INNER JOIN numbered_movies AS movie ON train.movie_id = movie.movie_id
WHERE person.batch = getvariable('batch')
ORDER BY user_number
