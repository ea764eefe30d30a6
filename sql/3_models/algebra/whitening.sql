-- The weights that turn correlated columns into uncorrelated ones of mean square 1.
--
-- `products` has one row per column i: its position, and the list `products` of the mean of
-- column i times each column. The result has one row per column too: new column i is
-- list_dot_product(old columns, weights). It is old column i, less whatever the columns before
-- it explain, and rescaled (Gram-Schmidt). A column that the earlier ones explain fully gets
-- weights of 0, so repeated and empty columns do no harm.
--
-- On such columns least squares needs no solver: the coefficient of each is the mean of that
-- column times the target.
--
-- The method is Gaussian elimination on the rows of [products | identity]. Each step uses the
-- first row that is left to clear its column from the rows below, and then sets it aside.
CREATE TEMP MACRO whitening(products) AS TABLE
    WITH RECURSIVE matrix AS (
        SELECT
            count(*) AS size,
            list(given.products[given.position] ORDER BY given.position) AS diagonal,
            list(
                given.products::DOUBLE[]
                || [(j = given.position)::DOUBLE FOR j IN generate_series(1, len(given.products))]
                ORDER BY given.position
            ) AS all_rows
        FROM query_table(products) AS given
    ),

    elimination AS (
        SELECT
            size,
            diagonal,
            1 AS position,
            all_rows[1] AS head,
            all_rows[2:] AS below,
            head[1] > 0 AS is_new
        FROM matrix
        UNION ALL
        SELECT
            size,
            diagonal,
            position + 1 AS position,
            cleared[1] AS head,
            cleared[2:] AS below,
            cleared[1][position + 1] > 1e-8 * diagonal[position + 1] AS is_new
        FROM (
            SELECT
                *,
                list_transform(below, lambda other: list_transform(
                    generate_series(1, 2 * size),
                    lambda j: other[j]
                    - CASE WHEN is_new THEN other[position] / head[position] * head[j] ELSE 0 END
                )) AS cleared
            FROM elimination
            WHERE position < size
        ) AS previous
    )

    SELECT
        position,
        list_transform(
            head[size + 1:],
            lambda weight: CASE WHEN is_new THEN weight / sqrt(head[position]) ELSE 0 END
        ) AS weights
    FROM elimination
