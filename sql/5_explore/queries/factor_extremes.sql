-- The movies at both ends of each factor, among the most-rated fifth, strongest factor first.
--
-- Factors 1 and 2 are left out: they hold the biases. Which end is high is arbitrary.
--     n: How many movies at each end.
--     factors: How many factors.
CREATE MACRO factor_extremes(n := 3, factors := 6) AS TABLE
    WITH well_known AS (
        SELECT *
        FROM movie_factors
        WHERE support > 0
        QUALIFY rank() OVER (ORDER BY support DESC) <= greatest(count(*) OVER () / 5, 10 * n)
    ),

    traits AS (
        SELECT
            movie_id,
            name[3:]::INTEGER AS factor,
            value
        FROM well_known
        UNPIVOT (value FOR name IN (COLUMNS('^q_')))
    ),

    taste_spreads AS (
        SELECT stddev_pop(COLUMNS('^p_'))
        FROM user_factors
    ),

    tastes AS (
        SELECT
            name[3:]::INTEGER AS factor,
            spread
        FROM taste_spreads
        UNPIVOT (spread FOR name IN (COLUMNS(*)))
    ),

    -- A factor moves predictions only as far as both the users and the movies differ on it.
    strongest AS (
        SELECT
            traits.factor,
            stddev_pop(traits.value) * any_value(tastes.spread) AS strength
        FROM traits
        INNER JOIN tastes ON traits.factor = tastes.factor
        WHERE traits.factor > 2
        GROUP BY traits.factor
        ORDER BY strength DESC, traits.factor ASC
        LIMIT factors
    ),

    placed AS (
        SELECT
            *,
            row_number() OVER (PARTITION BY factor ORDER BY value DESC, movie_id ASC) AS from_top,
            count(*) OVER (PARTITION BY factor) AS places
        FROM traits
    )

    SELECT
        placed.factor,
        CASE WHEN placed.from_top <= placed.places / 2 THEN 'high' ELSE 'low' END AS side,
        placed.movie_id,
        movies.title,
        movies.year,
        placed.value
    FROM placed
    INNER JOIN strongest ON placed.factor = strongest.factor
    LEFT JOIN movies ON placed.movie_id = movies.movie_id
    WHERE placed.from_top <= n OR placed.from_top > placed.places - n
    ORDER BY strongest.strength DESC, placed.factor ASC, placed.from_top ASC
