-- The RMSE of a relation (user_id, prediction, rating) with its 95% interval, and its MAE. One row.
CREATE MACRO _score_of(scored) AS TABLE
    SELECT
        any_value(users.rmse) AS rmse,
        any_value(users.mae) AS mae,
        any_value(users.n) AS n,
        any_value(users.rmse) - _margin_95(users.influence) AS rmse_low,
        any_value(users.rmse) + _margin_95(users.influence) AS rmse_high
    FROM _user_influence(scored) AS users
