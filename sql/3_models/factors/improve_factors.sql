-- One step for every user while the movies hold still, or the other way round. One row each.
--
-- With p for its own factors and q for the other side's, each row lowers its own cost:
--     sum over its ratings of (score - p . q)^2
--     + sum over k of (uncertainty[k] * p[k]^2 + pull[k] * (p[k] - expected[k])^2)
--
-- The pull is toward the prior. The uncertainty is the variance of q[k], summed over the ratings.
-- The drift comes last in each list, and is a factor whose q is multiplied by the time.
--
-- The first pass over the ratings finds a direction: the gradient along each factor, divided by
-- the curvature along it. The cost along that direction is a parabola, and the second pass finds
-- its lowest point. So no step can raise the cost, and there is no learning rate to set.
-- @for k factor_plan.rank
CREATE TEMP MACRO improve_factors(
    own_number, other_number, rated, described, own_fit, own_prior, other_fit, other_prior, bias
) AS TABLE
    WITH expecting AS MATERIALIZED (
        SELECT
            number,
            support,
            matrix_times(ours.weights, features) AS expected
        FROM query_table(described)
        CROSS JOIN query_table(own_prior) AS ours
    ),

    -- A user who joins after the first round starts from what the prior expects.
    starting AS MATERIALIZED (
        SELECT
            expecting.*,
            coalesce(so_far.factors, expected) AS p
        FROM expecting
        LEFT JOIN query_table(own_fit) AS so_far USING (number)
    ),

    -- In a pass over the ratings, columns are several times faster than lists.
    own AS MATERIALIZED (
        SELECT
            number,
            for_each(k, p[k]) AS p_k,
            p[-1] AS p_drift
        FROM starting
    ),

    other AS MATERIALIZED (
        SELECT
            number AS other_row,
            for_each(k, factors[k]) AS q_k,
            factors[-1] AS q_drift,
            variances[bias] AS bias_variance
        FROM query_table(other_fit)
    ),

    terms AS NOT MATERIALIZED (
        SELECT
            own_number AS number,
            score,
            for_each(k, q_k) AS q_k,
            q_drift * time AS q_time,
            time,
            bias_variance
        FROM query_table(rated)
        INNER JOIN other ON other_number = other.other_row
    ),

    errors AS (
        SELECT
            *,
            score - sum_over(k, p_k * q_k) - p_drift * q_time AS error
        FROM terms
        INNER JOIN own USING (number)
    ),

    first_pass AS (
        SELECT
            number,
            count(*) AS ratings,
            sum(time * time) AS squared_time,
            sum(error * error) AS squared_error,
            sum(bias_variance) AS bias_variance,
            [for_each(k, sum(error * q_k)), sum(error * q_time)] AS error_along
        FROM errors
        GROUP BY number
    ),

    -- The squares and variances of q are not summed but taken at their means, which halves the
    -- time. Only for the variance of the other side's bias would that cost accuracy.
    penalized AS (
        SELECT
            starting.*,
            first_pass.* EXCLUDE (number),
            ours.noise,
            ours.pull,
            ours.places,
            others.mean_squares,
            list_transform(ours.places, lambda j: CASE j
                WHEN bias THEN bias_variance
                WHEN len(ours.places) THEN squared_time * others.mean_variances[j]
                ELSE ratings * others.mean_variances[j]
            END) AS uncertainty
        FROM starting
        INNER JOIN first_pass USING (number)
        CROSS JOIN query_table(own_prior) AS ours
        CROSS JOIN query_table(other_prior) AS others
    ),

    derivatives AS (
        SELECT
            *,
            [
                uncertainty[j] * p[j] + pull[j] * (p[j] - expected[j]) - error_along[j]
                FOR j IN places
            ] AS gradient,
            [
                uncertainty[j] + pull[j]
                + if(j = len(places), squared_time, ratings) * mean_squares[j]
                FOR j IN places
            ] AS curvature
        FROM penalized
    ),

    directed AS MATERIALIZED (
        SELECT
            *,
            [(-gradient[j] / curvature[j])::FLOAT FOR j IN places] AS direction
        FROM derivatives
    ),

    directions AS MATERIALIZED (
        SELECT
            number,
            for_each(k, direction[k]) AS d_k,
            direction[-1] AS d_drift
        FROM directed
    ),

    -- How far a whole step in that direction would move each prediction.
    moves AS (
        SELECT
            number,
            sum_over(k, d_k * q_k) + d_drift * q_time AS move
        FROM terms
        INNER JOIN directions USING (number)
    ),

    second_pass AS (
        SELECT
            number,
            sum(move * move) AS squared_move
        FROM moves
        GROUP BY number
    ),

    -- A reach of 1 is the lowest point. Going past it, by less than as far again, still lowers the
    -- cost, and halves the rounds that are needed (over-relaxation).
    steps AS (
        SELECT
            *,
            -getvariable('reach') * list_dot_product(gradient, direction) / (
                1e-20 + squared_move
                + list_sum([(uncertainty[j] + pull[j]) * direction[j] ** 2 FOR j IN places])
            ) AS step_size
        FROM directed
        INNER JOIN second_pass USING (number)
    )

    -- A factor's variance is small where many ratings pin it down. The squared error is what to
    -- expect, given that the factors of both sides are uncertain.
    SELECT
        number,
        support,
        ratings,
        squared_error + list_sum([
            uncertainty[j] * p[j] * p[j] + noise * (1 - pull[j] / curvature[j]) FOR j IN places
        ]) AS squared_error,
        [(p[j] + step_size * direction[j])::FLOAT FOR j IN places] AS factors,
        [(noise / x)::FLOAT FOR x IN curvature] AS variances
    FROM steps
