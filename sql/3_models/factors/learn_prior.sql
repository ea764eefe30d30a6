-- What to expect of a user's or movie's factors before seeing its stars. One row.
--     factor k is about list_dot_product(features, weights_k), give or take sqrt(variance_k)
--     a rating is about its prediction, give or take sqrt(noise)
--
-- The weights regress the current factors on the features. Those are whitened, so each
-- coefficient is a plain mean; all but the constant's are shrunk when the rows are few. The
-- variance is what the regression leaves unexplained, plus the factors' own uncertainty.
-- noise / variance_k takes the place of a hand-set regularization, and a factor that the data
-- does not need fades out as its variance falls.
-- @for k factor_plan.rank
CREATE TEMP MACRO learn_prior(fit, described) AS TABLE
    WITH entries AS (
        SELECT
            generate_subscripts(known.features, 1) AS position,
            unnest(known.features) AS feature,
            for_each(k, own.factor_k) AS factor_k
        FROM query_table(fit) AS own
        INNER JOIN query_table(described) AS known ON own.number = known.number
    ),

    coefficients AS (
        SELECT
            position,
            CASE WHEN position = 1 THEN 1 ELSE count(*) / (count(*) + count(*) OVER ()) END AS kept,
            for_each(k, avg(feature * factor_k)) AS coefficient_k
        FROM entries
        GROUP BY position
    ),

    regression AS (
        SELECT
            for_each(k, list((kept * coefficient_k)::FLOAT ORDER BY position)) AS weights_k,
            for_each(k, sum(kept * (2 - kept) * coefficient_k * coefficient_k)) AS explained_k
        FROM coefficients
    ),

    totals AS (
        SELECT
            sum(squared_error) / sum(ratings) AS noise,
            for_each(k, avg(factor_k * factor_k + variance_k)) AS mean_square_k
        FROM query_table(fit)
    )

    -- The floors keep every division safe, even when all ratings are equal.
    SELECT
        greatest(totals.noise, 0.01) AS noise,
        for_each(k, regression.weights_k) AS weights_k,
        for_each(k, greatest(totals.mean_square_k - regression.explained_k, 1e-5)) AS variance_k
    FROM regression
    CROSS JOIN totals
