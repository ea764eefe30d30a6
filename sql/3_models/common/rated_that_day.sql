-- The ratings in `history` that the user of one of `pairs` gave on that pair's day. One row each.
CREATE MACRO _rated_that_day(pairs, history) AS TABLE
    SELECT rated.*
    FROM query_table(history) AS rated
    SEMI JOIN query_table(pairs) AS asked
        ON rated.user_id = asked.user_id AND rated.rated_at::DATE = asked.rated_at::DATE
