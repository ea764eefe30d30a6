-- This round's effect: a line through what the earlier effects left unexplained.
-- One row per user or per movie that has a value of the variable.
--     slope = sum(residual * (x - centre)) / (sum((x - centre)^2) + shrinkage * usual)
--
-- `usual` is the mean of (x - centre)^2 over all ratings. Where x varies as much as usual, this is
-- Bell and Koren's least-squares slope times count / (count + shrinkage). Where x barely varies,
-- their slope can be huge, and this one is small.
--
-- The centre is the variable's mean for that user or movie, so a later effect leaves the mean
-- residual alone. Variable 1 is the constant: it is not centred, and its slope is a plain bias.
-- @for k _effect_variables.count
CREATE TEMP TABLE effect_fit AS
WITH points AS (
    SELECT
        if(getvariable('by_user'), user_id, NULL) AS user_id,
        if(getvariable('by_movie'), movie_id, NULL) AS movie_id,
        rating - expected AS residual,
        coalesce(
            for_each(
                k,
                CASE
                    WHEN getvariable('variable') != k THEN NULL
                    WHEN getvariable('by_user') THEN user_variable_k::DOUBLE
                    ELSE movie_variable_k::DOUBLE
                END
            )
        ) AS x
    FROM _with_effects('train', '_user_effects', '_movie_effects', rating)
),

sums AS (
    SELECT
        user_id,
        movie_id,
        count(*) AS support,
        if(getvariable('variable') = 1, 0, avg(x)) AS centre,
        sum(x * residual) - centre * sum(residual) AS covariation,
        sum(x * x) - centre * sum(x) AS variation,
        sum(x * x) AS size
    FROM points
    WHERE x IS NOT NULL
    GROUP BY user_id, movie_id
),

pooled AS (
    SELECT sum(variation) / sum(support) AS usual
    FROM sums
)

SELECT
    sums.user_id,
    sums.movie_id,
    sums.centre::FLOAT AS centre,
    (sums.covariation / (sums.variation + getvariable('shrinkage') * pooled.usual))::FLOAT AS slope
FROM sums
CROSS JOIN pooled
WHERE sums.variation > 1e-10 * sums.size  -- a variable that never varies has no slope
