-- Each user's slope and centre for every variable of the global effects. One row per user.
--
-- Each round fills in one pair of columns.
-- @for k _effect_variables.count
-- @column first_day: The day of the user's first rating in train.
-- @column log_support: The natural logarithm of the user's number of ratings.
-- @column centre_k: The user's mean of this variable, as numbered in with_effects.
-- @column slope_k: Stars gained per unit of this variable. slope_1 is the user's bias.
CREATE TABLE _user_effects AS
SELECT
    so_far.* REPLACE (
        for_each(k, coalesce(if(getvariable('variable') = k, fit.centre, NULL), so_far.centre_k))
            AS centre_k,
        for_each(k, coalesce(if(getvariable('variable') = k, fit.slope, NULL), so_far.slope_k))
            AS slope_k
    )
FROM _user_effects AS so_far
LEFT JOIN effect_fit AS fit ON so_far.user_id = fit.user_id
