-- Is one model really better than another? The difference of their RMSEs, with a 95% interval.
-- One row. Both are scored on the same ratings, so each user's luck mostly cancels, and the
-- interval is far narrower than the two models' own.
CREATE MACRO compare(first_model, second_model) AS TABLE
    WITH first_errors AS (
        SELECT * FROM errors_of(first_model)
    ),

    second_errors AS (
        SELECT * FROM errors_of(second_model)
    ),

    paired AS (
        SELECT
            any_value(a.rmse) AS rmse_a,
            any_value(b.rmse) AS rmse_b,
            any_value(a.n) AS n,
            _margin_95(a.influence - b.influence) AS margin
        FROM _user_influence('first_errors') AS a
        INNER JOIN _user_influence('second_errors') AS b ON a.user_id = b.user_id
    )

    SELECT
        _scored(first_model) AS model_a,
        _scored(second_model) AS model_b,
        rmse_a,
        rmse_b,
        rmse_a - rmse_b AS difference,
        difference - margin AS low,
        difference + margin AS high,
        n,
        CASE  -- parallel sums differ in their last bits, which is no difference
            WHEN high < -1e-9 THEN first_model || ' is better'
            WHEN low > 1e-9 THEN second_model || ' is better'
            ELSE 'too close to call'
        END AS verdict
    FROM paired
