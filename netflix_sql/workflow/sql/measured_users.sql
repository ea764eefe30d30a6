-- The users whose lists are measured: all with a target and a rating in train, or else a seeded
-- sample that has about $most ratings. Who liked what in answers plays no part.
CREATE OR REPLACE TEMP TABLE _measured_users AS
WITH users AS MATERIALIZED (
    SELECT
        user_id,
        count(*) AS support
    FROM train
    GROUP BY user_id
)

SELECT
    *,
    count(*) OVER () AS out_of
FROM users
SEMI JOIN targets USING (user_id)
QUALIFY sum(support + 10) OVER (ORDER BY uniform('measure', user_id, 0)) - support <= $most
