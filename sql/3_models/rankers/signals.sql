-- A ranker asks which movie comes next, so to have seen a movie at all is a signal, and the stars
-- only make it stronger or weaker.

-- The foot of the scale, and the rating from which a movie counts as liked. One row.
-- The top quarter is 4 and up of five stars, 8 and up of ten, and every click.
-- @column lowest: The lowest rating in train.
-- @column liked: The lowest rating that counts as liked.
CREATE VIEW _liking AS
SELECT
    overall.lowest,
    coalesce(nullif(ranking_settings.liked, 0), (overall.lowest + 3 * overall.highest) / 4) AS liked
FROM overall
CROSS JOIN ranking_settings;

-- Any relation of ratings, with two more columns.
--     signal   0 at the foot of the scale and 1 at "liked": five stars give 0, 1/3, 2/3, 1, 4/3
--     ago      how many ratings the user has given since
-- Ratings of one moment share their middle place, so without dates all are equally recent.
CREATE MACRO _signals(rated) AS TABLE
    SELECT
        given.*,
        given.rating >= _liking.liked AS is_liked,
        CASE
            WHEN _liking.liked <= _liking.lowest THEN 1
            ELSE least((given.rating - _liking.lowest) / (_liking.liked - _liking.lowest), 4 / 3)
        END AS signal,
        (rank() OVER latest_first + count(*) OVER latest_first) / 2 - 1 AS ago
    FROM query_table(rated) AS given
    CROSS JOIN _liking
    WHERE given.rating IS NOT NULL
    WINDOW latest_first AS (PARTITION BY given.user_id ORDER BY given.rated_at DESC);

-- How much say each rating of a history has in that user's list. The latest have the most, and
-- every one keeps a twentieth:
--     say = signal * recency, where recency = 0.05 + exp(-ago / memory)
CREATE MACRO _says(history, settings) AS TABLE
    SELECT
        given.user_id,
        given.movie_id,
        given.is_liked,
        0.05 + exp(-given.ago / chosen.memory) AS recency,
        given.signal * recency AS say
    FROM _signals(history) AS given
    CROSS JOIN query_table(settings) AS chosen  -- one row, with the memory
    WHERE given.signal > 0
