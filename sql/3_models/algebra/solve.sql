-- The solution x of the normal equations of least squares: products * x = target.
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
    GROUP BY position
