-- Two movies are alike if the same people chose them. Think of a movie as a vector with an entry
-- for each user: the likeness of two is the cosine of the angle between them.
--
-- Here a `movie` is a number, 1 for the most rated, and `drawn_ratings` is train with such
-- numbers. On large data it holds a sample of the users, each drawn with some `chance`.

-- The entries of the movies' vectors. One row per rating.
-- Someone who rates everything says little by any one choice, so a user weighs
-- 1 / sqrt(ratings + 5), scaled to a mean of 1. The 20 in `norm` shrinks the cosines of movies that
-- few have rated.
CREATE TEMP TABLE unit_signals AS
WITH weighted AS (
    SELECT
        *,
        pow(support + 5, -0.5) / chance AS weight
    FROM _signals('drawn_ratings')
    WHERE signal > 0
),

entries AS (
    SELECT
        *,
        signal * sqrt(weight / avg(weight) OVER ()) AS entry
    FROM weighted
),

norms AS (
    SELECT
        movie,
        sqrt(sum(entry * entry) + 20) AS norm
    FROM entries
    GROUP BY movie
)

SELECT
    entries.user_id,
    entries.movie,
    (entries.entry / norms.norm)::FLOAT AS x,
    entries.ago::FLOAT AS ago,
    norms.norm::FLOAT AS norm
FROM entries
INNER JOIN norms ON entries.movie = norms.movie
ORDER BY entries.user_id;

-- The cosine of each two movies, from two relations like unit_signals. One row per pair.
-- What a user rates in one sitting belongs together more than what lies years apart, so a pair of
-- ratings counts only a quarter if thirty or more came between.
CREATE TEMP MACRO cosines(these, those) AS TABLE
    SELECT
        a.movie,
        b.movie AS neighbor,
        sum(a.x * b.x * CASE WHEN abs(a.ago - b.ago) < 30 THEN 1 ELSE 0.25::FLOAT END)::FLOAT
            AS cosine
    FROM query_table(these) AS a
    INNER JOIN query_table(those) AS b ON a.user_id = b.user_id AND a.movie > b.movie
    GROUP BY a.movie, b.movie;

-- The hundred movies most like each one. One row per movie and neighbor.
-- `movie_cosines` holds the rows of cosines('unit_signals', 'unit_signals'), by way of fast/.
CREATE TEMP TABLE nearest_cosines AS
WITH both_ways AS (
    SELECT * FROM movie_cosines
    UNION ALL
    SELECT
        neighbor AS movie,
        movie AS neighbor,
        cosine
    FROM movie_cosines
    WHERE movie <= (SELECT pool FROM _ranking_plan)
)

SELECT
    *,
    row_number() OVER (PARTITION BY movie ORDER BY untied(cosine, neighbor) DESC) AS rank
FROM both_ways
QUALIFY rank <= 100
