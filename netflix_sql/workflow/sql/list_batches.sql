-- The users to list, in batches of about ${size} ratings. A user costs as much as 50 more.
CREATE OR REPLACE TEMP TABLE _listed_users AS
SELECT
    user_id,
    (sum(support + 50) OVER (ORDER BY user_id) // ${size})::INTEGER AS batch
FROM (${users})
