-- What is known of each user and movie before their own stars are read. The priors rest on this.

-- A list of features for each row of `numbered`, whitened in this order:
--     the constant 1
--     a 0 or 1 for each common attribute, and the summed effect of the rare ones
--     the logarithm of the support
--     the directions of who rated what, as a sum over sqrt(support), which is how SVD++ scales them
--
-- Whitening takes from each feature what the earlier ones explain. So where the last two are
-- unknown, because the row has no rating, a 0 stands for just what its attributes suggest.
CREATE TEMP MACRO features_of(numbered, id_column, vectors) AS TABLE
    WITH labels AS (
        SELECT
            id_column AS id,
            list(place) FILTER (WHERE is_common) AS places,
            sum(effect) FILTER (WHERE NOT is_common) / sqrt(count(*)) AS rare_effect
        FROM _attributes
        WHERE id_column IS NOT NULL
        GROUP BY id_column
    ),

    sizes AS (
        SELECT
            (SELECT coalesce(max(list_max(places)), 0) FROM labels) AS common,
            directions
        FROM factor_plan
    ),

    described AS (
        SELECT
            own.number,
            own.support,
            own.in_sample,
            list_concat(
                [1],
                [list_contains(coalesce(places, []), j)::FLOAT FOR j IN range(1, common + 1)],
                [coalesce(rare_effect, 0), ln(1 + own.support)]::FLOAT[],
                [
                    (entry * sqrt((own.support + 50) / (own.support + 1)))::FLOAT
                    FOR entry IN list_resize(coalesce(placed.vector, []), directions, 0)
                ]
            ) AS vector
        FROM query_table(numbered) AS own
        LEFT JOIN labels ON id_column = labels.id
        LEFT JOIN query_table(vectors) AS placed ON own.number = placed.number
        CROSS JOIN sizes
    )

    SELECT
        number,
        support,
        if(support > 0, vector, list_resize(vector[:common + 2], len(vector), 0)) AS features
    FROM whiten('described')
    CROSS JOIN sizes;

-- The sum of each user's movies. One row per user in train, in the sample or not.
-- @batches user_ranges
CREATE TEMP TABLE everyones_directions AS
SELECT *
FROM sum_across(user_number, movie_number, 'numbered_users', '_movie_directions');

-- One row per numbered user.
CREATE TEMP TABLE user_features AS
SELECT *
FROM features_of('numbered_users', user_id, 'everyones_directions');

-- One row per numbered movie.
CREATE TEMP TABLE movie_features AS
SELECT *
FROM features_of('numbered_movies', movie_id, '_movie_directions');

-- The same by feature, as learn_prior reads them in every round. One row per feature.
CREATE TEMP TABLE transposed_user_features AS
WITH sampled AS (
    SELECT user_features.*
    FROM user_features
    INNER JOIN numbered_users USING (number)
    WHERE in_sample
)

SELECT * FROM transposed('sampled', features);

CREATE TEMP TABLE transposed_movie_features AS
SELECT * FROM transposed('movie_features', features)
