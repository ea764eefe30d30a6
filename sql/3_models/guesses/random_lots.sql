-- Each pair with its seeded lot, from 0 to 1, and the ends of the rating scale.
CREATE MACRO _random_lots(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        uniform(random_settings.seed, asked.user_id, asked.movie_id) AS lot,
        overall.lowest,
        overall.highest
    FROM query_table(pairs) AS asked
    CROSS JOIN overall
    CROSS JOIN random_settings
