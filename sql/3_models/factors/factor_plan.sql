-- The size of the factor model: its settings, with each 0 replaced by a value that suits the
-- data. One row.
--
-- More ratings support more factors, unless each user and movie has only a few. Beyond three
-- million ratings time matters more than the last digit. More factors need more rounds.
-- @shareable
-- @column rank: How many factors describe a user or a movie.
-- @column directions: How many directions of who-rated-what are used.
-- @column features: The directions, a constant and the logarithm of the support.
-- @column rounds: How often the users and the movies are fitted in turn.
WITH amount AS (
    SELECT
        support AS ratings,
        support / ((SELECT count(*) FROM user_stats) + (SELECT count(*) FROM movie_stats))
            AS ratings_per_row
    FROM overall
),

chosen AS (
    SELECT
        least(greatest(sqrt(amount.ratings) / 24, 12), 2 * amount.ratings_per_row) AS supported,
        if(amount.ratings > 3e6, 16, 40) AS affordable,
        coalesce(nullif(factors_settings.rank, 0), greatest(4, least(supported, affordable)))
            AS rank,
        factors_settings.rounds
    FROM factors_settings
    CROSS JOIN amount
)

SELECT
    rank::INTEGER AS rank,
    2 * rank::INTEGER AS directions,
    directions + 2 AS features,
    coalesce(nullif(rounds, 0), least(greatest(rank, 12), 24))::INTEGER AS rounds
FROM chosen
