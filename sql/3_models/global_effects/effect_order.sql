-- The effects, in the order in which they are fitted. One row per effect.
--
-- The first ten and their shrinkage are Bell and Koren's. The effect of the user's day comes
-- last, and is not listed because nothing is stored for it: see predict_global_effects.
-- @shareable
-- @repeat effect_fit, _user_effects, _movie_effects
-- @column step: The effect's place in the order.
-- @column effect: What it allows for.
-- @column by_user: Whether each user has a slope of their own.
-- @column by_movie: Whether each movie has a slope of its own.
-- @column _user_effects: Whether that table changes in this round.
-- @column _movie_effects: Whether that table changes in this round.
-- @column variable: Which of that side's variables, as numbered in with_effects.
-- @column shrinkage: A slope is halved when it rests on this many ratings.
CREATE TABLE _effect_order AS
SELECT
    effects.step,
    effects.side || effects.detail AS effect,
    effects.side = 'user' AS by_user,
    effects.side = 'movie' AS by_movie,
    by_user AS _user_effects,
    by_movie AS _movie_effects,
    effects.variable,
    effects.shrinkage * global_effects_settings.shrinkage_scale AS shrinkage
FROM (
    VALUES
    (1, 'movie', '', 1, 25),
    (2, 'user', '', 1, 7),
    (3, 'user', ' x time since the user''s first rating', 2, 550),
    (4, 'user', ' x time since the movie''s first rating', 3, 150),
    (5, 'movie', ' x time since the movie''s first rating', 2, 4000),
    (6, 'movie', ' x time since the user''s first rating', 3, 500),
    (7, 'user', ' x movie mean', 4, 90),
    (8, 'user', ' x movie support', 5, 90),
    (9, 'movie', ' x user mean', 4, 50),
    (10, 'movie', ' x user support', 5, 50),
    (11, 'user', ' x release year', 6, 50)
) AS effects (step, side, detail, variable, shrinkage)
CROSS JOIN global_effects_settings
