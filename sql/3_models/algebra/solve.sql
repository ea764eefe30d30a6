-- Least squares, for the few weights that a trial chooses.

-- The solution x of the normal equations: products * x = target.
--
-- `equations` has one row per unknown: its position, its row `products` of the matrix, and its
-- `target`. With W the whitening weights, the inverse of the matrix is W' * W. An unknown that the
-- earlier ones make redundant is 0.
CREATE TEMP MACRO solve(equations) AS TABLE
    WITH right_side AS (
        SELECT list(target::DOUBLE ORDER BY position) AS targets
        FROM query_table(equations)
    ),

    parts AS (
        SELECT
            generate_subscripts(white.weights, 1) AS position,
            unnest(white.weights) * list_dot_product(white.weights, right_side.targets) AS part
        FROM whitening(equations) AS white
        CROSS JOIN right_side
    )

    SELECT
        position,
        sum(part) AS solution
    FROM parts
    GROUP BY position;

-- The weights by which the features best add up to the error. One row per feature.
--     (X'X + ridge * spread^2 * I) * weights = X' error
--
-- `examples` has a `value` for each pair and `feature`, and the pair's `error`, all in stars. A
-- small trial mostly fits its own noise, so the weights are then scaled by pairs / (pairs + 200).
-- `size` is the feature's root mean square.
CREATE TEMP MACRO ridge_regression(examples, ridge) AS TABLE
    WITH by_feature AS MATERIALIZED (
        SELECT
            feature,
            row_number() OVER (ORDER BY feature) AS position,
            list(value::DOUBLE ORDER BY user_id, movie_id) AS x,
            sum(value * error) AS target,
            sqrt(avg(value * value)) AS size,
            count(*) AS pairs
        FROM query_table(examples)
        GROUP BY feature
    ),

    equations AS (
        SELECT
            one.position,
            list(
                list_dot_product(one.x, other.x)
                + if(one.position = other.position, ridge * overall.spread ** 2, 0)
                ORDER BY other.position
            ) AS products,
            any_value(one.target) AS target
        FROM by_feature AS one
        CROSS JOIN by_feature AS other
        CROSS JOIN overall
        GROUP BY one.position
    )

    SELECT
        feature,
        solution * pairs / (pairs + 200) AS weight,
        size
    FROM by_feature
    INNER JOIN solve('equations') USING (position)
