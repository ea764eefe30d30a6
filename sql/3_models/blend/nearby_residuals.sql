-- How much higher than factors expects the user rated what is near each pair: near in time, or in
-- the kind of movie. One row for each of `pairs` whose user is in `known_ratings`.
--     mean = sum(nearness * residual) / (sum(nearness) + shrinkage)
--
-- Ratings given in one sitting share a mood, and often one page of similar movies. And a few
-- factors cannot hold that someone loves one series, but their ratings of its other parts show it.

-- What makes two movies alike. One row per movie in movie_factors.
-- @shareable
-- @for d factor_plan.directions
-- @for k factor_plan.rank
-- @column audience_k: The directions of who rated it, scaled to a length of 1.
-- @column taste_k: Its factors without the two biases, scaled likewise.
-- @column labels: One bit for each common attribute that it has.
-- @column label_share: 1 over the number of those.
CREATE TABLE _movie_profiles AS
WITH labelled AS (
    SELECT
        movie_id,
        bit_or(1::BIGINT << place) AS labels,
        1 / count(*) AS label_share
    FROM _attributes
    WHERE is_common
    GROUP BY movie_id
),

lengths AS (
    SELECT
        *,
        sqrt(1e-20 + list_dot_product(vector, vector)) AS audience_length,
        sqrt(1e-20 + sum_over(k, if(k > 2, q_k * q_k, 0))) AS taste_length
    FROM movie_factors
    LEFT JOIN _movie_directions USING (movie_id)
)

SELECT
    movie_id,
    for_each(d, coalesce(vector[d] / audience_length, 0)::FLOAT) AS audience_d,
    for_each(k, if(k > 2, q_k / taste_length, 0)::FLOAT) AS taste_k,
    coalesce(labels, 0) AS labels,
    coalesce(label_share, 0) AS label_share
FROM lengths
LEFT JOIN labelled USING (movie_id);

-- A mean weighted by nearness, which is halved when the weights add up to `shrinkage`.
CREATE MACRO _near_mean(value, nearness, shrinkage) AS
(coalesce(sum(nearness * value) / (sum(nearness) + shrinkage), 0));

-- @for d factor_plan.directions
-- @for k factor_plan.rank
CREATE MACRO _nearby_residuals(pairs, known_ratings) AS TABLE
    WITH history AS (
        SELECT
            user_id,
            movie_id,
            epoch(rated_at) AS second,
            rating - expected AS residual,
            expected,
            uniform('history', user_id, movie_id) * user_support AS lot
        FROM _factors_for(known_ratings)
    ),

    asked AS (
        SELECT
            given.*,
            known.movie_id IS NOT NULL AS has_profile
        FROM query_table(pairs) AS given
        LEFT JOIN _movie_profiles AS known ON given.movie_id = known.movie_id
    ),

    -- So that time does not grow with the square of a history, a long one counts with about 500 of
    -- its ratings, and ten times as densely within a day of the pair.
    compared AS (
        SELECT
            asked.user_id,
            asked.movie_id,
            asked.has_profile,
            history.movie_id AS other_id,
            history.residual,
            history.expected,
            coalesce(abs(epoch(asked.rated_at) - history.second), 1e12) AS apart
        FROM asked
        INNER JOIN history ON asked.user_id = history.user_id
        WHERE history.lot < CASE WHEN apart < 86400 THEN 5000 ELSE 500 END
    ),

    -- An unknown movie borrows a profile, which counts for 0: a LEFT JOIN takes ten times as long.
    cosines AS (
        SELECT
            compared.*,
            has_profile::FLOAT AS counts,
            counts * sum_over(d, this.audience_d * other.audience_d) AS audience,
            counts * sum_over(k, this.taste_k * other.taste_k) AS taste,
            counts * bit_count(this.labels & other.labels) AS shared,
            shared * shared * this.label_share * other.label_share AS by_labels
        FROM compared
        INNER JOIN _movie_profiles AS this
            ON this.movie_id = CASE WHEN has_profile THEN compared.movie_id ELSE other_id END
        INNER JOIN _movie_profiles AS other ON compared.other_id = other.movie_id
    ),

    -- High powers of a cosine leave only the most alike.
    nearness AS (
        SELECT
            cosines.*,
            CASE WHEN apart < 30 THEN exp(-apart) ELSE 0 END AS by_second,
            CASE WHEN apart < 1800 THEN exp(-apart / 60) ELSE 0 END AS by_minute,
            600 / (600 + apart) AS by_sitting,
            86400 / (86400 + apart) AS by_days,
            CASE WHEN audience > 0 THEN audience ** 4 ELSE 0 END AS by_audience,
            CASE WHEN taste > 0.3 THEN taste ** 8 ELSE 0 END AS by_taste
        FROM cosines
    )

    SELECT
        user_id,
        movie_id,
        _near_mean(residual, by_second, time_shrinkage) AS same_second,
        _near_mean(residual, by_minute, time_shrinkage) AS within_minutes,
        _near_mean(residual, by_days, time_shrinkage) AS within_days,
        _near_mean(residual, 1, time_shrinkage) AS ever,
        _near_mean(residual, by_audience, 1) AS same_audience,
        _near_mean(residual, by_audience * by_sitting, 1) AS same_audience_and_sitting,
        _near_mean(residual, by_taste, 0.5) AS same_taste,
        _near_mean(residual, by_labels, 2) AS same_labels,
        _near_mean(residual, by_labels * by_sitting, 1) AS same_labels_and_sitting,
        _near_mean(expected, by_second, time_shrinkage) AS expected_that_second,
        _near_mean(1, by_second, time_shrinkage) AS busy_second,
        _near_mean(1, by_days, time_shrinkage) AS busy_days
    FROM nearness
    CROSS JOIN blend_settings
    GROUP BY user_id, movie_id, time_shrinkage;

-- The same over the movies that share a rare attribute with the pair's, such as a director.
CREATE MACRO _rare_label_residuals(pairs, known_ratings) AS TABLE
    WITH rare AS (
        SELECT
            movie_id,
            place
        FROM _attributes
        WHERE movie_id IS NOT NULL AND NOT is_common
    ),

    wanted AS (
        SELECT
            user_id,
            movie_id,
            place
        FROM query_table(pairs)
        INNER JOIN rare USING (movie_id)
    ),

    rated AS (
        SELECT
            known.*,
            wanted.movie_id AS asked_id
        FROM query_table(known_ratings) AS known
        INNER JOIN rare ON known.movie_id = rare.movie_id
        INNER JOIN wanted ON known.user_id = wanted.user_id AND rare.place = wanted.place
    )

    SELECT
        user_id,
        asked_id AS movie_id,
        _near_mean(rating - expected, 1, 3) AS same_rare_labels
    FROM _factors_for('rated')
    GROUP BY user_id, asked_id
