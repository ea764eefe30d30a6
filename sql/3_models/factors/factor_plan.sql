-- The size of the factor model: its settings, with each 0 replaced by a value that suits the
-- data. One row.
--
-- More ratings support more factors, unless each user and movie has only a few. Beyond three
-- million ratings time matters more than the last digit, unless the build is thorough.
-- @shareable
-- @column rank: How many factors describe a user or a movie.
-- @column directions: How many directions of who-rated-what are used.
-- @column rounds: How often the users and the movies are fitted in turn.
-- @column sampled: How many ratings those rounds run on.
-- @column cases: The number of users or of movies, whichever is lower.
-- @column is_cut: Whether the rank is lower than the data would support, to save time.
CREATE TABLE factor_plan AS
WITH amount AS (
    SELECT
        support AS ratings,
        (SELECT count(*) FROM user_stats) AS users,
        (SELECT count(*) FROM movie_stats) AS movies
    FROM overall
),

chosen AS (
    SELECT
        greatest(4, least(greatest(sqrt(ratings) / 24, 12), 2 * ratings / (users + movies), 40))
            AS supported,
        given.rank = 0 AND ratings > 3e6 AND supported > 16 AND NOT thorough AS is_cut,
        coalesce(nullif(given.rank, 0), if(is_cut, 16, supported))::INTEGER AS rank,
        CASE
            WHEN given.rounds > 0 THEN given.rounds
            WHEN thorough AND ratings > 3e6 THEN 20
            ELSE if(ratings > 3e7, 10, 14)
        END AS rounds,
        if(thorough, ratings, least(given.sample_ratings, ratings)) AS sampled,
        least(users, movies) AS cases
    FROM amount
    CROSS JOIN factors_settings AS given
    CROSS JOIN effort_settings
)

SELECT
    rank,
    2 * rank AS directions,
    rounds,
    sampled,
    cases,
    is_cut
FROM chosen;

-- What factors cuts short on large data. One row for each shortcut taken.
CREATE VIEW _factors_shortcuts AS
SELECT 'factors has a rank of only ' || rank AS shortcut
FROM factor_plan
WHERE is_cut
UNION ALL
SELECT 'factors runs most of its rounds on a sample of the users' AS shortcut
FROM factor_plan
CROSS JOIN overall
WHERE factor_plan.sampled < overall.support
