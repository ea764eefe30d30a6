-- The users whose lists are measured: all with a target and a rating in train, or else a seeded
-- sample that has about $most ratings. Who liked what in answers plays no part.
CREATE OR REPLACE TEMP TABLE _measured_users AS
SELECT
    user_id,
    count(*) AS support,
    count(*) OVER () AS out_of
FROM train
SEMI JOIN targets USING (user_id)
GROUP BY user_id
QUALIFY sum(count(*) + 10) OVER (ORDER BY uniform('measure', user_id, 0)) - count(*) <= $most
