-- One step for every user while the movies hold still, or the other way round. One row each.
--
-- With p for its own factors and q for the other side's, each row lowers its own cost:
--     sum over its ratings of ((score - p . q)^2 + sum over k of p_k^2 * variance of q_k)
--     + sum over k of ridge_k * (p_k - expected_k)^2,    where ridge_k = noise / prior variance_k
--
-- The first pass over the ratings finds a direction: minus the gradient along each factor, divided
-- by the curvature along it. The cost along that direction is a parabola, and the second pass
-- finds its lowest point. So no step can raise the cost, and there is no learning rate to set.
-- A factor's own variance is noise / curvature: small where many ratings pin it down.
-- @for k factor_plan.rank
CREATE TEMP MACRO improve_factors(
    own_number, other_number, own_fit, other_fit, described, prior
) AS TABLE
    WITH rated AS NOT MATERIALIZED (
        SELECT
            own_number AS own,
            other_number AS other,
            score
        FROM numbered_ratings
        WHERE user_number <= getvariable('last_user')
    ),

    -- A user who joins after the sample's rounds starts from what the prior expects.
    own AS MATERIALIZED (
        SELECT
            known.number,
            belief.noise,
            for_each(k, list_dot_product(known.features, belief.weights_k)) AS expected_k,
            for_each(k, belief.noise / belief.variance_k) AS ridge_k,
            for_each(k, coalesce(so_far.factor_k, expected_k)) AS p_k
        FROM query_table(described) AS known
        CROSS JOIN query_table(prior) AS belief
        LEFT JOIN query_table(own_fit) AS so_far ON known.number = so_far.number
    ),

    -- The first pass: each rating's error, summed along each factor.
    errors AS (
        SELECT
            own.number,
            rated.score - (sum_over(k, own.p_k * other.factor_k)) AS error,
            for_each(k, other.factor_k) AS q_k,
            for_each(k, other.variance_k) AS variance_k
        FROM rated
        INNER JOIN own ON rated.own = own.number
        INNER JOIN query_table(other_fit) AS other ON rated.other = other.number
    ),

    sums AS (
        SELECT
            number,
            count(*) AS ratings,
            sum(error * error) AS squared_error,
            for_each(k, sum(error * q_k)) AS error_along_k,
            for_each(k, sum(q_k * q_k)) AS square_k,
            for_each(k, sum(variance_k)) AS uncertainty_k
        FROM errors
        GROUP BY number
    ),

    -- The penalty holds a factor back: it is the prior's ridge, and the other side's variance.
    -- The descent is minus half the gradient.
    directions AS MATERIALIZED (
        SELECT
            own.number,
            own.noise,
            sums.ratings,
            for_each(k, own.p_k) AS p_k,
            for_each(k, sums.uncertainty_k + own.ridge_k) AS penalty_k,
            for_each(k, sums.square_k + penalty_k) AS curvature_k,
            for_each(k, sums.error_along_k + own.ridge_k * own.expected_k - penalty_k * own.p_k)
                AS descent_k,
            for_each(k, (descent_k / curvature_k)::FLOAT) AS direction_k,
            -- The squared error to expect, given that the factors of both sides are uncertain.
            sums.squared_error
            + sum_over(k, sums.uncertainty_k * own.p_k * own.p_k)
            + own.noise * (sum_over(k, 1 - own.ridge_k / curvature_k)) AS squared_error
        FROM own
        INNER JOIN sums ON own.number = sums.number
    ),

    -- The second pass: how far a whole step in that direction would move each prediction.
    changes AS (
        SELECT
            directions.number,
            sum_over(k, directions.direction_k * other.factor_k) AS change
        FROM rated
        INNER JOIN directions ON rated.own = directions.number
        INNER JOIN query_table(other_fit) AS other ON rated.other = other.number
    ),

    step_curvatures AS (
        SELECT
            number,
            sum(change * change) AS curvature
        FROM changes
        GROUP BY number
    ),

    -- The parabola is lowest at descent / curvature, both taken along the direction.
    steps AS (
        SELECT
            directions.*,
            (sum_over(k, descent_k * direction_k))
            / (
                1e-20
                + step_curvatures.curvature
                + sum_over(k, penalty_k * direction_k * direction_k)
            )
                AS step
        FROM directions
        INNER JOIN step_curvatures ON directions.number = step_curvatures.number
    )

    SELECT
        number,
        ratings,
        squared_error,
        for_each(k, (p_k + step * direction_k)::FLOAT) AS factor_k,
        for_each(k, (noise / curvature_k)::FLOAT) AS variance_k
    FROM steps
