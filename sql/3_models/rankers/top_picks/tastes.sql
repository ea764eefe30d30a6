-- Neighbors see one step far. For the broad picture, movies and users get a place along a few
-- directions of taste: those in which the matrix of cosines, C, is strongest.

-- A user's taste: the sum of the directions of their movies. One row per user.
-- `rated` has user_id, a weight x, and the movie's direction_1, direction_2, ...
-- @for d _taste_count.tastes
CREATE MACRO _tastes(rated) AS TABLE
    SELECT
        user_id,
        for_each(d, sum(x * direction_d)::FLOAT) AS taste_d
    FROM query_table(rated)
    GROUP BY user_id;

-- At first, each direction gives each movie +1 or -1 by lot. One row per movie.
-- @for d _taste_count.tastes
CREATE TEMP VIEW taste_directions_start AS
SELECT
    movie,
    for_each(d, sign(uniform('tastes', movie, d) - 0.5)::FLOAT) AS direction_d
FROM movie_norms;

-- One round of power iteration. One row per movie.
--
-- From the movies to their raters' tastes and back turns the directions Y into Z = C * Y, in which
-- the strong ones have grown. Whitening then keeps them from all becoming the strongest. It is
-- done against Z' * Z + 2 * Z' * Y, which leaves a direction of strength s the weight s / (s + 2):
-- the strong count alike, and the weak fade.
-- @for d _taste_count.tastes
CREATE TEMP TABLE taste_directions AS
WITH placed AS (
    SELECT *
    FROM unit_signals
    INNER JOIN taste_directions USING (movie)
),

grown AS MATERIALIZED (
    SELECT
        unit_signals.movie,
        list_value(for_each(d, sum(unit_signals.x * user_tastes.taste_d))) AS z
    FROM unit_signals
    INNER JOIN _tastes('placed') AS user_tastes USING (user_id)
    GROUP BY unit_signals.movie
),

damped AS MATERIALIZED (
    SELECT
        z,
        for_each(d, z[d] + 2 * direction_d) AS damped_d
    FROM grown
    INNER JOIN taste_directions USING (movie)
),

entries AS (
    SELECT
        *,
        generate_subscripts(z, 1) AS position,
        unnest(z) AS entry
    FROM damped
),

inner_products AS (
    SELECT
        position,
        list_value(for_each(d, sum(entry * damped_d))) AS products
    FROM entries
    GROUP BY position
),

mix AS (
    SELECT list(weights ORDER BY position) AS mixes
    FROM whitening('inner_products')
)

SELECT
    grown.movie,
    for_each(d, list_dot_product(grown.z, mix.mixes[d])::FLOAT) AS direction_d
FROM grown
CROSS JOIN mix;

-- Three rounds find the strong directions well enough. One row per round.
-- @repeat taste_directions
CREATE TEMP TABLE taste_rounds AS
SELECT range AS round FROM range(3)
