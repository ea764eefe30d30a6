-- The users to list, in batches of about ${size} ratings. A user costs as much as 50 more.
-- Each batch reads through all the ratings, so on large data they are up to six times as large.
CREATE OR REPLACE TEMP TABLE _listed_users AS
SELECT
    user_id,
    (sum(support + 50) OVER (ORDER BY user_id))::BIGINT
    // least(greatest(sum(support) OVER () // 40, ${size}), 6 * ${size})::BIGINT AS batch
FROM (${users})
