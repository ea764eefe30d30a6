-- The packaged models, from guessing upward, and then the rankers. One row per model.
-- A model that is not listed works all the same, but is built only when it is asked for.
--
-- `built_up_to` is the most ratings on which `run` builds the model unasked. The roles are
--     yardstick    gains are measured from it, so it is always built
--     foundation   other models are explained as this one plus the rest
--     explainer    it answers when no model is named
--     recommender  it makes the lists when no model is named
CREATE TEMP VIEW ladder AS
WITH rungs (rung, model, built_up_to, role) AS (
    VALUES
        (10, 'random_from_zero', 'inf'::DOUBLE, NULL),
        (20, 'random_whole', 'inf', NULL),
        (30, 'random_uniform', 'inf', NULL),
        (40, 'midpoint', 'inf', NULL),
        (50, 'global_mean', 'inf', NULL),
        (60, 'movie_mean', 'inf', 'yardstick'),
        (70, 'user_mean', 'inf', NULL),
        (80, 'baseline', 'inf', 'foundation'),
        (90, 'global_effects', 220000, NULL),
        (100, 'user_knn', 220000, NULL),
        (110, 'item_knn', 'inf', 'explainer'),
        (120, 'factors', 220000, NULL),
        (130, 'blend', 220000, NULL),
        (210, 'popular', 1100000, NULL),
        (220, 'also_liked', 1100000, NULL),
        (230, 'top_picks', 1100000, 'recommender')
)

SELECT * FROM rungs
