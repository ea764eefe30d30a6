-- A cross-validation in brief. One row per model, best first.
SELECT
    model,
    avg(rmse) AS rmse,
    stddev_samp(rmse) AS rmse_spread,
    avg(mae) AS mae,
    stddev_samp(mae) AS mae_spread,
    count(*) AS folds,
    sum(n)::BIGINT AS n
FROM _fold_scores
GROUP BY model
ORDER BY avg(rmse), model
