-- How alike two movies are, judged by the users who rated both. One row per movie and neighbor
-- with a positive similarity.
--
-- To work out one movie's row again, in any client:
--     FROM similarities('co_ratings', 'pearson', 100) WHERE movie_id = 7
-- @shareable
-- @batches movie_batches
-- @column neighbor_id: The movie it is compared with.
-- @column similarity: How alike they are, by the measure in item_knn_settings.
-- @column support: How many users the comparison rests on.
-- @column rank: 1 for the most similar neighbor. Ties go to the one with more ratings.

-- What is compared: for Pearson the residual, so that kind users and good movies do not all look
-- alike, and for the other measures the rating itself. One row per rating in train.
-- @column value: The residual or the rating.
-- @column residual: The rating minus its baseline.
CREATE VIEW _compared AS
SELECT
    user_id,
    movie_id,
    residual,
    CASE WHEN measure = 'pearson' THEN residual ELSE rating END::FLOAT AS value
FROM residuals
CROSS JOIN item_knn_settings;

-- Two ratings by one user. One row per user and ordered pair of movies that they rated.
-- @column neighbor_id: The other movie.
-- @column x: The user's residual for the movie, or with another measure than pearson, the rating.
-- @column y: The same for the other movie.
CREATE VIEW co_ratings AS
SELECT
    a.movie_id,
    b.movie_id AS neighbor_id,
    a.value AS x,
    b.value AS y
FROM _compared AS a
INNER JOIN _compared AS b ON a.user_id = b.user_id AND a.movie_id != b.movie_id;

-- The similarity of each two movies, from a relation like co_ratings.
--
-- Likeness seen in a few co-ratings may be chance, so it is shrunk where those are few.
CREATE MACRO similarities(co_rated, measure, shrinkage) AS TABLE
    SELECT
        movie_id,
        neighbor_id,
        count(*) AS support,
        CASE measure
            WHEN 'common' THEN support
            WHEN 'equal' THEN count_if(x = y) / support
            ELSE sum(x * y) / nullif(sqrt(sum(x * x) * sum(y * y)), 0)  -- pearson and cosine
        END * CASE
            WHEN measure = 'common' OR shrinkage = 0 THEN 1
            ELSE (support - 1) / (support - 1 + shrinkage)
        END AS similarity
    FROM query_table(co_rated)
    GROUP BY movie_id, neighbor_id
    HAVING similarity > 0;

SELECT
    movie_id,
    neighbor_id,
    similarity,
    support,
    (row_number() OVER (PARTITION BY movie_id ORDER BY similarity DESC, popularity ASC))::INTEGER
        AS rank
FROM fast_similarities  -- the rows of similarities('co_ratings', ...), by way of fast/
