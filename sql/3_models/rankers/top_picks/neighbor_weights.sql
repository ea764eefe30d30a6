-- Cosines count the same evidence many times: whoever saw one Star Wars saw them all, and each
-- votes for the same movies. A regression of each movie on its neighbors shares the credit out.
-- Its weights w, none below zero, solve
--     (cosines among the neighbors + ridge) * w = cosines with the movie

-- Each movie's k nearest neighbors, and fewer if it has few ratings. One row per link.
CREATE TEMP TABLE neighbor_links AS
SELECT
    (row_number() OVER (ORDER BY near.movie, near.rank))::INTEGER AS link,
    near.movie,
    near.neighbor,
    near.cosine
FROM nearest_cosines AS near
INNER JOIN movie_norms ON near.movie = movie_norms.movie
WHERE near.rank <= least((SELECT k FROM top_picks_settings), 5 + movie_norms.support);

-- The matrix on the left, for every movie at once. One row per two links of a movie.
CREATE TEMP TABLE link_overlaps AS
WITH one_way AS MATERIALIZED (
    SELECT
        a.link,
        b.link AS other_link,
        movie_cosines.cosine AS overlap
    FROM neighbor_links AS a
    INNER JOIN neighbor_links AS b ON a.movie = b.movie AND a.neighbor > b.neighbor
    INNER JOIN movie_cosines
        ON a.neighbor = movie_cosines.movie AND b.neighbor = movie_cosines.neighbor
)

SELECT * FROM one_way
UNION ALL
SELECT
    other_link AS link,
    link AS other_link,
    overlap
FROM one_way
UNION ALL
SELECT
    links.link,
    links.link AS other_link,
    (1 + (SELECT ridge FROM top_picks_settings) / pow(movie_norms.norm, 2))::FLOAT AS overlap
FROM neighbor_links AS links
INNER JOIN movie_norms ON links.neighbor = movie_norms.movie;

-- A first guess. One row per link.
CREATE TEMP VIEW link_weights_start AS
SELECT
    *,
    pow(cosine, 2) AS weight
FROM neighbor_links;

-- One round: a weight grows if the left side falls short of the right, and shrinks if it
-- overshoots. It needs no step size, and no weight can turn negative. One row per link.
--     weight = weight * right side / left side
-- Source: Lee and Seung, "Algorithms for Non-negative Matrix Factorization" (2001).
CREATE TEMP TABLE link_weights AS
WITH left_sides AS (
    SELECT
        link_overlaps.link,
        sum(link_overlaps.overlap * link_weights.weight) AS left_side
    FROM link_overlaps
    INNER JOIN link_weights ON link_overlaps.other_link = link_weights.link
    GROUP BY link_overlaps.link
)

SELECT link_weights.* REPLACE (weight * cosine / left_side AS weight)
FROM link_weights
INNER JOIN left_sides ON link_weights.link = left_sides.link;

-- More than eight rounds rank no better. One row per round.
-- @repeat link_weights
CREATE TEMP TABLE weight_rounds AS
SELECT range AS round FROM range(8)
