-- The ratings in train that the user of one of `pairs` gave on that pair's day. One row each.
CREATE MACRO _rated_that_day(pairs) AS TABLE
    SELECT train.*
    FROM train
    SEMI JOIN query_table(pairs) AS asked
        ON train.user_id = asked.user_id AND train.rated_at::DATE = asked.rated_at::DATE
