-- The held-out RMSE after each of the global effects, and what that effect gained.
-- @bars gain
-- @for k _effect_variables.count
CREATE MACRO global_effects_steps() AS TABLE
    WITH steps AS (
        SELECT unnest(generate_series(0, max(step))) AS step
        FROM _effect_order
    ),

    -- For each step, which effects are in: 1 or 0. Step 0 is the mean alone.
    so_far AS (
        SELECT
            steps.step,
            for_each(k, count(*) FILTER (WHERE earlier.by_user AND earlier.variable = k))
                AS user_in_k,
            for_each(k, count(*) FILTER (WHERE earlier.by_movie AND earlier.variable = k))
                AS movie_in_k
        FROM steps
        LEFT JOIN _effect_order AS earlier ON steps.step >= earlier.step
        GROUP BY steps.step
    ),

    partial AS (
        SELECT
            so_far.step,
            held_out.rating,
            overall.mean + (
                sum_over(
                    k,
                    so_far.user_in_k * held_out.user_amount_k
                    + so_far.movie_in_k * held_out.movie_amount_k
                )
            ) AS estimate,
            on_scale(estimate, overall.lowest, overall.highest) AS prediction
        FROM _with_effects('answers', '_user_effects', '_movie_effects', NULL) AS held_out
        CROSS JOIN so_far
        CROSS JOIN overall
    ),

    errors AS (
        SELECT
            step,
            rmse(prediction, rating) AS rmse
        FROM partial
        GROUP BY step
    ),

    named AS (
        SELECT
            errors.step,
            coalesce(_effect_order.effect, 'overall mean') AS effect,
            errors.rmse
        FROM errors
        LEFT JOIN _effect_order ON errors.step = _effect_order.step
        UNION ALL
        SELECT
            (SELECT max(_effect_order.step) + 1 FROM _effect_order) AS step,
            'user x day' AS effect,
            rmse(predicted.prediction, answers.rating) AS rmse
        FROM global_effects_predictions AS predicted
        INNER JOIN answers USING (user_id, movie_id)
    )

    SELECT
        *,
        round(lag(rmse) OVER (ORDER BY step) - rmse, 4) AS gain
    FROM named
    ORDER BY step
