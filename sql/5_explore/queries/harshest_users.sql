-- The users who give the lowest ratings.
--     n: How many rows.
--     shrinkage: How many average ratings are added to each user's own.
CREATE MACRO harshest_users(n := 20, shrinkage := 25.0) AS TABLE
    SELECT
        user_id,
        support,
        mean,
        shrunk_mean
    FROM _with_shrunk_mean('user_summary', shrinkage)
    ORDER BY shrunk_mean ASC, user_id ASC
    LIMIT n
