-- Sums over relations whose columns hold lists of numbers.

-- A matrix, given as a list of its rows, times a vector.
CREATE TEMP MACRO matrix_times(matrix, vector) AS
([list_dot_product(matrix_row, vector) FOR matrix_row IN matrix]);

-- The lists in one column of a relation, turned on their side: one row for each position, with all
-- the `entries` that stand there, in the order of `number`. A sum of products over all the rows is
-- then one dot product, which is several times faster than a row for every term.
CREATE TEMP MACRO transposed(vectors, vector) AS TABLE
    WITH cells AS (
        SELECT
            number,
            generate_subscripts(vector, 1) AS position,
            unnest(vector)::DOUBLE AS entry
        FROM query_table(vectors)
    )

    SELECT
        position,
        list(entry ORDER BY number) AS entries
    FROM cells
    GROUP BY position;

-- The same rows with their lists `vector` remixed, so that over the rows that are `in_sample` the
-- entries are uncorrelated and each has a mean square of 1.
CREATE TEMP MACRO whiten(vectors) AS TABLE
    WITH sampled AS (
        SELECT *
        FROM query_table(vectors)
        WHERE in_sample
    ),

    sideways AS MATERIALIZED (
        SELECT * FROM transposed('sampled', vector)
    ),

    mean_products AS (
        SELECT
            one.position,
            list(
                list_dot_product(one.entries, other.entries) / len(one.entries)
                ORDER BY other.position
            ) AS products
        FROM sideways AS one
        CROSS JOIN sideways AS other
        GROUP BY one.position
    ),

    mix AS (
        SELECT list(weights::FLOAT[] ORDER BY position) AS matrix
        FROM whitening('mean_products')
    )

    SELECT given.* REPLACE (matrix_times(mix.matrix, given.vector) AS vector)
    FROM query_table(vectors) AS given
    CROSS JOIN mix
