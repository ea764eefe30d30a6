-- What each attribute of the movies or the users is worth by itself, in held-out RMSE.
--
-- `gain_if_new` is over the overall mean, for a movie (or user) known only by how the others with
-- its labels are rated. `gain_by_taste` is over baseline, from how the user liked other movies
-- with those labels (or how such users liked the movie). Both rest on up to 20,000 held-out
-- ratings. An attribute that is not listed is not used: see docs/advanced-models.md.
-- @bars gain_by_taste
CREATE MACRO attribute_worth() AS TABLE
    WITH some_answers AS (
        SELECT *
        FROM answers
        ORDER BY hash(user_id), movie_id
        LIMIT 20000
    ),

    held_out AS MATERIALIZED (
        SELECT * FROM baseline_for('some_answers')
    ),

    movie_labels AS (
        SELECT * EXCLUDE (user_id) FROM _attributes
        WHERE movie_id IS NOT NULL
    ),

    user_labels AS (
        SELECT * EXCLUDE (movie_id) FROM _attributes
        WHERE user_id IS NOT NULL
    ),

    likings AS (
        SELECT
            user_id,
            place,
            sum(residual) / (count(*) + 20) AS taste
        FROM residuals
        SEMI JOIN held_out USING (user_id)
        INNER JOIN movie_labels USING (movie_id)
        GROUP BY user_id, place
    ),

    appeals AS (
        SELECT
            movie_id,
            place,
            sum(residual) / (count(*) + 50) AS taste
        FROM residuals
        INNER JOIN user_labels USING (user_id)
        GROUP BY movie_id, place
    ),

    labelled AS (
        SELECT
            'movie' AS side,
            *
        FROM held_out
        INNER JOIN movie_labels USING (movie_id)
        LEFT JOIN likings USING (user_id, place)
        UNION ALL BY NAME
        SELECT
            'user' AS side,
            *
        FROM held_out
        INNER JOIN user_labels USING (user_id)
        LEFT JOIN appeals USING (movie_id, place)
    ),

    -- The squared error that the attribute saves on each rating.
    saved AS (
        SELECT
            side,
            attribute,
            any_value(rating - overall_mean) ** 2
            - (any_value(rating - overall_mean) - avg(effect)) ** 2 AS if_new,
            any_value(rating - expected) ** 2
            - (any_value(rating - expected) - avg(coalesce(taste, 0))) ** 2 AS by_taste
        FROM labelled
        GROUP BY side, attribute, user_id, movie_id
    ),

    totals AS (
        SELECT
            count(*) AS n,
            avg((rating - overall_mean) ** 2) AS of_mean,
            avg((rating - expected) ** 2) AS of_baseline
        FROM held_out
    ),

    listed AS (
        SELECT
            CASE WHEN movie_id IS NULL THEN 'user' ELSE 'movie' END AS side,
            attribute,
            count(DISTINCT label) AS labels
        FROM _attributes
        GROUP BY side, attribute
    )

    SELECT
        side,
        attribute,
        labels,
        round(100 * count(if_new) / n, 1) AS covered_percent,
        sqrt(of_mean) - sqrt(of_mean - coalesce(sum(if_new), 0) / n) AS gain_if_new,
        sqrt(of_baseline) - sqrt(of_baseline - coalesce(sum(by_taste), 0) / n) AS gain_by_taste
    FROM listed
    LEFT JOIN saved USING (side, attribute)
    CROSS JOIN totals
    GROUP BY side, attribute, labels, n, of_mean, of_baseline
    ORDER BY gain_by_taste DESC, attribute ASC
