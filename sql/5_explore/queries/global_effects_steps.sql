-- The held-out RMSE after each of the global effects is added, and what that effect gained.
--
-- The first three rows make up the baseline. `weight` is how far the trial believed the effect.
-- @bars gain
CREATE MACRO global_effects_steps() AS TABLE
    WITH steps AS (
        SELECT
            (row_number() OVER (ORDER BY feature = 'user_x_day', feature DESC)) + 2 AS step,
            feature,
            weight
        FROM _effect_weights
    ),

    amounts AS (
        SELECT
            user_id,
            movie_id,
            unnest([0, 1, 2]) AS step,
            unnest(['overall mean', 'movie', 'user']) AS effect,
            1 AS weight,
            unnest([overall_mean, movie_effect, user_effect]) AS value
        FROM baseline_for('targets')
        UNION ALL
        SELECT
            user_id,
            movie_id,
            step,
            replace(feature, '_', ' ') AS effect,
            weight,
            value
        FROM _effect_amounts('targets')
        INNER JOIN steps USING (feature)
    ),

    so_far AS (
        SELECT
            *,
            sum(weight * value) OVER (PARTITION BY user_id, movie_id ORDER BY step) AS estimate
        FROM amounts
    ),

    errors AS (
        SELECT
            step,
            effect,
            rmse(on_scale(estimate, overall.lowest, overall.highest), answers.rating) AS rmse,
            any_value(weight) AS weight
        FROM so_far
        INNER JOIN answers USING (user_id, movie_id)
        CROSS JOIN overall
        GROUP BY step, effect
    )

    SELECT
        step,
        effect,
        rmse,
        round(lag(rmse) OVER (ORDER BY step) - rmse, 4) AS gain,
        weight
    FROM errors
    ORDER BY step
