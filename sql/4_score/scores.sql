-- The leaderboard: every model whose score is current, best first. One row per model.
-- A model drops out as soon as its data or one of its settings changes, until it is built again.
-- @shareable
-- @column gain_percent: How much lower the RMSE is than that of movie_mean, in percent.
CREATE VIEW scores AS
WITH up_to_date AS MATERIALIZED (
    SELECT model_scores.*
    FROM model_scores
    CROSS JOIN _current_inputs
    WHERE list_has_all(_current_inputs.inputs, model_scores.inputs)
)

SELECT
    up_to_date.model,
    up_to_date.rmse,
    up_to_date.mae,
    up_to_date.n,
    100 * (1 - up_to_date.rmse / nullif(yardstick.rmse, 0)) AS gain_percent,
    -- With all their digits these two would crowd the rmse out of an 80-column shell.
    round(up_to_date.rmse_low, 9) AS rmse_low,
    round(up_to_date.rmse_high, 9) AS rmse_high
FROM up_to_date
LEFT JOIN up_to_date AS yardstick ON yardstick.model = 'movie_mean'
ORDER BY up_to_date.rmse, up_to_date.model
