-- The users who give the highest ratings.
--     n: How many rows.
--     shrinkage: How many average ratings are added to each user's own.
CREATE MACRO kindest_users(n := 20, shrinkage := 25.0) AS TABLE
    SELECT
        user_id,
        support,
        mean,
        shrunk_mean
    FROM _with_shrunk_mean('user_summary', shrinkage)
    ORDER BY shrunk_mean DESC, user_id ASC
    LIMIT n
