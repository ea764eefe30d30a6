-- What is known of movies and users besides their ratings, as labels such as genre = western.
-- One row per movie or user and label that it shares with another. One of the two ids is NULL.
--
-- This is the packaged models' only way to outside information. A catalogue's average rating
-- holds the answers, and so may any count, rank or score beside it, whatever its name. So the
-- models get words, and no number but a year or a user's age or code.

-- Every fact that is allowed in, as a label. A cell such as 'Drama|War' gives two.
CREATE TEMP VIEW allowed_labels AS
WITH facts AS (
    SELECT
        if(movie_id IS NULL, user_id, NULL) AS user_id,  -- a user's tag describes the movie
        movie_id,
        if(source = 'movies', attribute, source || '.' || attribute) AS attribute,
        lower(outside_facts.attribute) AS column_name,
        value
    FROM outside_facts
    WHERE NOT regexp_matches(column_name, 'rating|score|vote|stars|rank|average|avg|mean')
    UNION ALL BY NAME
    SELECT
        movie_id,
        unnest(['genres', 'year']) AS attribute,
        attribute AS column_name,
        unnest([array_to_string(genres, '|'), year::VARCHAR]) AS value
    FROM movies
),

labelled AS (
    SELECT
        user_id,
        movie_id,
        attribute,
        CASE
            WHEN column_name LIKE '%year%' AND value SIMILAR TO '(19|20)\d\d'
                THEN [value[:3] || '0s']
            WHEN movie_id IS NULL AND column_name = 'age' AND value SIMILAR TO '\d\d?'
                THEN [(value::INTEGER // 10) || '0s']
            WHEN
                movie_id IS NULL AND column_name IN ('gender', 'sex', 'occupation')
                AND value SIMILAR TO '\d\d?' THEN [value]
            ELSE list_filter(
                [trim(part, ' []''"') FOR part IN regexp_split_to_array(lower(value), '[|,;]')],
                lambda part: regexp_matches(part, '^\pL') AND NOT regexp_matches(part, '\d\.\d')
            )
        END AS labels
    FROM facts
    WHERE user_id IS NOT NULL OR movie_id IS NOT NULL
)

SELECT DISTINCT
    user_id,
    movie_id,
    attribute,
    unnest(labels) AS label
FROM labelled;

-- @column attribute: The column that the label comes from.
-- @column label: One value of that column, in lower case. Years and ages are decades.
-- @column place: The label's rank among those of movies, or of users, the most common first.
-- @column is_common: Whether it is among the first 48, which the models weigh one by one.
-- @column effect: How far above the usual the others with this label are rated, shrunk.
CREATE TABLE _attributes AS
WITH means AS (
    SELECT * FROM movie_stats
    UNION ALL BY NAME
    SELECT * FROM user_stats
    WHERE (SELECT count(allowed_labels.user_id) > 0 FROM allowed_labels)
),

-- For each side: the usual mean, and the variance of a rating around its own movie's or user's.
sides AS (
    SELECT
        means.movie_id IS NULL AS of_user,
        weighted_avg(means.mean, means.support / (means.support + 5)) AS usual,
        sum(means.support * (overall.spread ** 2 - (means.mean - overall.mean) ** 2))
        / greatest(sum(means.support - 1), 1) AS scatter
    FROM means
    CROSS JOIN overall
    GROUP BY of_user
),

holders AS (
    SELECT
        labels.*,
        sides.of_user,
        coalesce(means.support / (means.support + 5), 0) AS weight,
        coalesce(weight * (means.mean - sides.usual), 0) AS lead,
        sides.scatter / means.support AS chance,
        count(means.mean) OVER alike AS rated_holders,
        var_samp(means.mean) OVER alike AS variance,
        (sum(lead) OVER alike - lead) / (sum(weight) OVER alike - weight + 2) AS effect
    FROM allowed_labels AS labels
    LEFT JOIN means
        ON
            labels.movie_id IS NOT DISTINCT FROM means.movie_id
            AND labels.user_id IS NOT DISTINCT FROM means.user_id
    INNER JOIN sides ON (labels.movie_id IS NULL) = sides.of_user
    WINDOW alike AS (PARTITION BY sides.of_user, labels.attribute, labels.label)
    QUALIFY rated_holders > 0 AND count(*) OVER alike > 1
),

-- The means of movies with one label differ at least by chance. If they differ much less, the
-- label was worked out from the ratings: it is an average in words.
honest AS (
    SELECT *
    FROM holders
    WINDOW whole AS (PARTITION BY of_user, attribute)
    QUALIFY coalesce(
        sum(if(chance IS NULL, NULL, variance)) OVER whole
        >= 0.6 * sum(if(variance IS NULL, NULL, chance)) OVER whole,
        FALSE
    )
)

SELECT
    user_id,
    movie_id,
    attribute,
    label,
    dense_rank() OVER (
        PARTITION BY of_user ORDER BY rated_holders DESC, attribute ASC, label ASC
    )::INTEGER AS place,
    place <= 48 AND rated_holders >= 5 AS is_common,
    effect
FROM honest
