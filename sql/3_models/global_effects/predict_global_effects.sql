-- Add up a dozen simple effects: who, which movie, how long they have been around, what day it is.
--     prediction = mean + sum of slope * (variable - centre) + the user's mood that day
--
-- Each effect gives every user (or every movie) a slope on one variable, such as the time since
-- their first rating or the movie's popularity. The effects are fitted one after another, each to
-- what the earlier ones left unexplained, and each slope is shrunk when it rests on few ratings.
-- An effect is 0 where the date, the release year, the user or the movie is unknown.
-- Source: Bell and Koren, "Scalable Collaborative Filtering with Jointly Derived Neighborhood
-- Interpolation Weights" (2007).
-- @title Global effects
CREATE MACRO predict_global_effects(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(asked.expected + coalesce(mood.amount, 0), overall.lowest, overall.highest)
            AS prediction
    FROM _with_effects(pairs, '_user_effects', '_movie_effects', NULL) AS asked
    LEFT JOIN _day_effects(pairs) AS mood
        ON asked.user_id = mood.user_id AND asked.rated_at::DATE = mood.day
    CROSS JOIN overall
