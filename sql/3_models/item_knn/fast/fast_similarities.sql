-- The rows of similarities('co_ratings', ...) for one batch of movies, within _comparison_limits.
--
-- It is the same self-join and the same formula, made fast in three ways:
--   * Movies are numbered, and compared a few hundred at a time. DuckDB then sums into an array
--     that fits the processor's cache, in place of a hash table.
--   * A similarity is symmetric, so each pair is compared once, and then turned around.
--   * Ratings are sorted by user, so the join reads memory in order.

-- The movies, numbered from the most rated. One row per movie.
CREATE TEMP TABLE compared_movies AS
SELECT
    movie_stats.movie_id,
    (row_number() OVER (ORDER BY movie_stats.support DESC, movie_stats.movie_id ASC))::INTEGER
        AS number,
    number <= limits.pool_size AS in_pool,
    least(number, limits.pool_size) AS candidates,
    sqrt(limits.sampled_above / movie_stats.support) AS sampled_share,
    movie_stats.support * limits.partners AS co_rating_count
FROM movie_stats
CROSS JOIN
    _comparison_limits(
        'movie_stats', 'user_stats', (SELECT pool FROM item_knn_settings)
    ) AS limits
-- One co-rating is shrunk to nothing, so a movie with a single rating can have no neighbor.
QUALIFY
    movie_stats.support > 1
    OR (SELECT measure = 'common' OR shrinkage = 0 FROM item_knn_settings);

-- The users, numbered in a seeded random order: a sample is the first so many. One row per user.
CREATE TEMP TABLE comparing_users AS
SELECT
    user_id,
    (row_number() OVER (ORDER BY uniform('sample', user_id, 0), user_id))::INTEGER AS number,
    sorting_batch(sum(support) OVER (ORDER BY user_id), sum(support) OVER ()) AS batch
FROM user_stats;

-- What is compared, by number and in the order of the users. One row per rating.
-- @batches comparing_users
CREATE TEMP TABLE ratings_by_user AS
SELECT
    person.number AS user_number,
    movie.number AS movie_number,
    rated.value,
    rated.residual
FROM _compared AS rated
INNER JOIN compared_movies AS movie ON rated.movie_id = movie.movie_id
INNER JOIN comparing_users AS person ON rated.user_id = person.user_id
WHERE person.batch = getvariable('batch')
ORDER BY user_number, movie_number;

-- The ratings on which each movie is compared: on small data, all. One row per such rating.
CREATE TEMP TABLE sampled_ratings AS
SELECT
    rated.user_number,
    rated.movie_number,
    rated.value
FROM ratings_by_user AS rated
INNER JOIN compared_movies AS movie ON rated.movie_number = movie.number
WHERE rated.user_number - 1 < movie.sampled_share * (SELECT count(*) FROM comparing_users)
ORDER BY rated.movie_number;

-- The ranges of movies that are compared together. One row per range.
--
-- A range fills an array of 2^19 cells, whose sides DuckDB rounds up to powers of two. It is
-- narrower where it then still has twice as many co-ratings as the ratings that it must read.
-- Where few pairs have a co-rating there is no array, and a range may be much wider.
CREATE TEMP VIEW comparison_ranges AS
WITH sized AS (
    SELECT
        number,
        candidates,
        greatest(ceil(log2(candidates + 2)), 9) AS candidate_bits,
        co_rating_count < candidates / 4 AS is_sparse,
        sum(if(is_sparse, 10, 1) * co_rating_count) OVER (ORDER BY number) AS work_so_far,
        (row_number() OVER (PARTITION BY candidate_bits ORDER BY number) - 1)
        / greatest(pow(2, 19 - candidate_bits) - 2, 1) AS arrays_so_far
    FROM compared_movies
)

SELECT
    min(number) AS first_movie,
    max(number) AS last_movie,
    max(candidates) AS last_neighbor
FROM sized
GROUP BY
    floor(work_so_far / (SELECT greatest(2 * count(*), 2e7) FROM ratings_by_user)),
    if(is_sparse, NULL, (candidate_bits, floor(arrays_so_far)));

-- The ranges, two at a time: one thread clears and reads an array, so one range leaves a core idle.
-- The settings ride along, to reach the inner loop as constants. One row per batch.
CREATE TEMP TABLE comparison_batches AS
WITH paired AS (
    SELECT
        [first_movie, last_movie, last_neighbor] AS bounds,
        (row_number() OVER (ORDER BY first_movie) - 1) // 2 AS batch
    FROM comparison_ranges
)

SELECT
    batch,
    list(bounds) AS ranges,
    (SELECT measure FROM item_knn_settings) AS measure,
    (SELECT shrinkage FROM item_knn_settings) AS shrinkage
FROM paired
GROUP BY batch;

-- The similarity of each movie in a range to the more rated movies of the pool, by number.
CREATE TEMP MACRO range_similarities(bounds) AS TABLE
    WITH numbered_co_ratings AS (
        SELECT
            a.movie_number AS movie_id,
            b.movie_number AS neighbor_id,
            a.value AS x,
            b.value AS y
        FROM ratings_by_user AS b
        INNER JOIN sampled_ratings AS a
            ON b.user_number = a.user_number AND b.movie_number < a.movie_number
        WHERE a.movie_number BETWEEN bounds[1] AND bounds[2] AND b.movie_number <= bounds[3]
    )

    SELECT
        movie_id AS rarer,
        neighbor_id AS commoner,
        similarity::FLOAT AS similarity,
        support::INTEGER AS support
    FROM similarities('numbered_co_ratings', getvariable('measure'), getvariable('shrinkage'));

-- One row per pair of movies with a positive similarity, the rarer one first.
-- @batches comparison_batches
CREATE TEMP TABLE half_similarities AS
SELECT * FROM range_similarities(getvariable('ranges')[1]::INTEGER[])
UNION ALL
SELECT * FROM range_similarities(getvariable('ranges')[2]::INTEGER[]);

-- The movies in the order of their ids, in batches of about four million rows. One row per movie.
CREATE TEMP TABLE movie_batches AS
SELECT
    movie_id,
    number,
    (row_number() OVER (ORDER BY movie_id) - 1)
    * ((SELECT count(*) FROM half_similarities) // 2000000 + 1) // count(*) OVER () AS batch
FROM compared_movies;

CREATE TEMP VIEW fast_similarities AS
WITH both_ways AS (
    SELECT
        rarer AS own,
        commoner AS other,
        similarity,
        support
    FROM half_similarities
    UNION ALL
    SELECT
        commoner AS own,
        rarer AS other,
        similarity,
        support
    FROM half_similarities
)

SELECT
    movie.movie_id,
    neighbor.movie_id AS neighbor_id,
    both_ways.similarity,
    both_ways.support,
    neighbor.number AS popularity
FROM both_ways
INNER JOIN movie_batches AS movie ON both_ways.own = movie.number
INNER JOIN compared_movies AS neighbor ON both_ways.other = neighbor.number
WHERE movie.batch = getvariable('batch') AND neighbor.in_pool
