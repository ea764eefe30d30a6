-- Train, divided again as the ratings were: settings and weights are chosen on this, and the real
-- held-out ratings play no part. One row per rating of the users who take part.
--
-- What helps to fill in a gap in the past may be useless for the future, so the shape matters.

-- The ratings of train, and whether each is set aside: by split_shape, each user's latest but at
-- most half of them, the last fifth by date, or a seeded tenth. On large data only a sample of
-- the users takes part. Each purpose draws its own lots, so that tuning the blend still leaves the
-- blend a part to learn on.
CREATE TEMP MACRO divided_train(purpose) AS TABLE
    WITH users AS (
        SELECT user_stats.user_id
        FROM user_stats
        CROSS JOIN effort_settings
        QUALIFY
            sum(support) OVER (ORDER BY uniform(purpose, user_id, 0), user_id) - support
            < if(thorough, 20e6, 4e6)
    ),

    sampled AS (
        SELECT
            train.*,
            uniform(purpose, train.user_id, train.movie_id) AS lot
        FROM train
        SEMI JOIN users ON train.user_id = users.user_id
    ),

    latest AS (
        SELECT max(rated_at) AS last_at FROM sampled
    ),

    -- Just before the last fifth. Many ratings may share a date, and some must be left after it.
    cut AS (
        SELECT
            least(quantile_disc(rated_at, 0.8), max(rated_at) FILTER (WHERE rated_at < last_at))
                AS moment
        FROM sampled
        CROSS JOIN latest
    )

    SELECT
        sampled.*,
        sampled.rated_at IS NOT NULL
        AND row_number() OVER (PARTITION BY user_id ORDER BY rated_at DESC NULLS LAST, lot ASC)
        <= least(split_shape.targets_each, count(*) OVER (PARTITION BY user_id) // 2) AS is_aside
    FROM sampled
    INNER JOIN split_shape ON split_shape.shape = 'latest'
    UNION ALL
    SELECT
        sampled.*,
        if(split_shape.shape = 'date', coalesce(rated_at > cut.moment, FALSE), lot < 0.1)
            AS is_aside
    FROM sampled
    INNER JOIN split_shape ON split_shape.shape != 'latest'
    CROSS JOIN cut;

-- The pairs on which `tune` scores its settings.
CREATE TEMP TABLE tuning_targets AS
SELECT
    user_id,
    movie_id,
    rated_at
FROM divided_train('tune')
WHERE is_aside;

CREATE TEMP TABLE inner_split AS
SELECT * FROM divided_train('inner');

-- What the models of a trial learn from.
CREATE TEMP VIEW inner_train AS
SELECT
    user_id,
    movie_id,
    rating,
    rated_at
FROM inner_split
WHERE NOT is_aside;

-- The ratings that they are tried on. 100,000 are enough to settle a few weights.
CREATE TEMP VIEW inner_answers AS
SELECT
    user_id,
    movie_id,
    rating,
    rated_at
FROM inner_split
WHERE is_aside
ORDER BY lot
LIMIT 100000;

-- The same without the ratings.
CREATE TEMP VIEW inner_targets AS
SELECT * EXCLUDE (rating)
FROM inner_answers
