-- What to expect of a user's or movie's factors before seeing its stars. One row.
--     the factors are about weights * features, each give or take sqrt(its variance)
--     a rating is about its prediction, give or take sqrt(noise)
--
-- The weights regress the current factors on the features. Those are whitened, so each
-- coefficient is a plain covariance; it is shrunk when the users or the movies are few. The
-- variance is what the regression leaves unexplained, plus the factors' own uncertainty.
-- The pull, noise / variance, takes the place of a hand-set regularization, and a factor that the
-- data does not need fades out as its variance falls.
CREATE TEMP MACRO learn_prior(fit, transposed_features) AS TABLE
    WITH cells AS (
        SELECT
            number,
            support,
            generate_subscripts(factors, 1) AS k,
            unnest(factors)::DOUBLE AS factor,
            unnest(variances) AS variance
        FROM query_table(fit)
    ),

    by_factor AS MATERIALIZED (
        SELECT
            k,
            list(factor ORDER BY number) AS entries,
            avg(factor * factor + variance) AS second_moment,
            weighted_avg(factor * factor, support) AS mean_square,
            weighted_avg(variance, support) AS mean_variance
        FROM cells
        GROUP BY k
    ),

    -- The floors here and below keep every division safe, even when all ratings are equal.
    totals AS (
        SELECT
            count(*) AS size,
            greatest(sum(squared_error) / sum(ratings), 0.01) AS noise
        FROM query_table(fit)
    ),

    -- Feature 1 is the constant. The rows that have been fitted are always the first.
    by_feature AS MATERIALIZED (
        SELECT
            position,
            entries[:size] AS entries,
            if(position = 1, 1, cases / (cases + count(*) OVER ())) AS kept
        FROM query_table(transposed_features)
        CROSS JOIN totals
        CROSS JOIN factor_plan
    ),

    coefficients AS (
        SELECT
            k,
            position,
            kept,
            list_dot_product(by_factor.entries, by_feature.entries) / len(by_factor.entries)
                AS coefficient
        FROM by_factor
        CROSS JOIN by_feature
    ),

    regressions AS (
        SELECT
            k,
            list((kept * coefficient)::FLOAT ORDER BY position) AS weights,
            sum(kept * (2 - kept) * coefficient * coefficient) AS explained
        FROM coefficients
        GROUP BY k
    )

    SELECT
        any_value(noise) AS noise,
        list(k ORDER BY k) AS places,
        list(weights ORDER BY k) AS weights,
        list(noise / greatest(second_moment - explained, 1e-5) ORDER BY k) AS pull,
        list(mean_square ORDER BY k) AS mean_squares,
        list(mean_variance ORDER BY k) AS mean_variances
    FROM by_factor
    INNER JOIN regressions USING (k)
    CROSS JOIN totals
