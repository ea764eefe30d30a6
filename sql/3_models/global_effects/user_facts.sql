-- What the effects need to know about each user, with every slope still 0. One row per user.
-- @for k _effect_variables.count
CREATE TEMP TABLE _user_effects_start AS
SELECT
    user_id,
    min(rated_at)::DATE AS first_day,
    avg(rating) AS mean,
    count(*) AS support,
    ln(count(*)) AS log_support,
    for_each(k, 0::FLOAT) AS centre_k,
    for_each(k, 0::FLOAT) AS slope_k
FROM train
GROUP BY user_id
