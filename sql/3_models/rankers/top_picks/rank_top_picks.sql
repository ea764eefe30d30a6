-- Two linear models of which movies go together, and a prior. The first model is local: each movie
-- that the user has rated votes for its neighbors, with weights from a ridge regression. The second
-- is broad: how well the movie fits the user's taste, along a few learned directions.
--     score = sum(say * weight of the link) + taste . movie's directions + 2 * prior
--
-- A rating has more say the higher and the more recent it is. The prior is what people with short
-- histories like, and counts as two more ratings would. The whole score is worked out only for a
-- shortlist: the movies with the most votes, and those with the highest prior.
-- Sources: Ning and Karypis, "SLIM" (2011); Cremonesi, Koren and Turrin, "Performance of
-- Recommender Algorithms on Top-N Recommendation Tasks" (2010).
-- @title Neighbor regression + tastes

-- Both parts were learned on vectors of length 1. So a rating goes in divided by its movie's norm,
-- and a score comes out times its movie's norm, or by `novelty` a little less. One row per movie.
CREATE TEMP VIEW movie_scales AS
SELECT
    movie,
    movie_numbers.movie_id,
    1 / movie_norms.norm AS scale_in,
    pow(movie_norms.norm, 1 - 2 * (SELECT novelty FROM top_picks_settings)) AS scale_out
FROM movie_norms
INNER JOIN movie_numbers USING (movie);

-- The strongest links of each movie. One row per movie.
-- A link was weighed from both of its ends, and gets the mean of the two.
-- @shareable
-- @column links: The neighbors, each with its weight.
CREATE TABLE _top_picks_neighbors AS
WITH both_ends AS (
    SELECT
        unnest([movie, neighbor]) AS voter,
        unnest([neighbor, movie]) AS other,
        weight
    FROM link_weights
),

strongest AS (
    SELECT
        voter,
        other,
        untied((sum(weight) / 2)::FLOAT, other) AS mean_weight
    FROM both_ends
    GROUP BY voter, other
    QUALIFY
        row_number() OVER (PARTITION BY voter ORDER BY mean_weight DESC)
        <= (SELECT links FROM _ranking_plan)
)

SELECT
    a.movie_id,
    list({ 'neighbor_id': b.movie_id, 'weight': a.scale_in * mean_weight * b.scale_out }) AS links
FROM strongest
INNER JOIN movie_scales AS a ON strongest.voter = a.movie
INNER JOIN movie_scales AS b ON strongest.other = b.movie
GROUP BY a.movie_id;

-- Each movie's place along the directions of taste. One row per movie.
-- @shareable
-- @column scale_in: What a rating of the movie is multiplied by.
-- @column scale_out: What its fit to a taste is multiplied by.
-- @column direction_k: Its place along one direction.
CREATE TABLE _movie_tastes AS
SELECT * EXCLUDE (movie)
FROM movie_scales
INNER JOIN taste_directions USING (movie);

-- Each movie's share of all likes, where every user has one vote to share out over their ratings.
-- One row per movie that someone liked.
-- @shareable
-- @column share: That share.
CREATE TABLE _movie_priors AS
SELECT
    train.movie_id,
    (sum(1 / user_stats.support) / sum(sum(1 / user_stats.support)) OVER ())::FLOAT AS share
FROM train
INNER JOIN user_stats ON train.user_id = user_stats.user_id
WHERE train.rating >= (SELECT liked FROM _liking)
GROUP BY train.movie_id;

-- @for d _taste_count.tastes
CREATE MACRO rank_top_picks(history, allowed, n) AS TABLE
    WITH user_says AS MATERIALIZED (
        SELECT * FROM _says(history, '_top_picks_memory')
    ),

    most_voted AS (
        SELECT *
        FROM _votes('user_says', '_top_picks_neighbors', history, allowed)
        QUALIFY row_number() OVER (PARTITION BY user_id ORDER BY score DESC) <= greatest(2 * n, 40)
    ),

    likeliest AS (
        SELECT movie_id
        FROM _movie_priors
        SEMI JOIN query_table(allowed) USING (movie_id)
        ORDER BY share DESC, movie_id ASC
        LIMIT 30
    ),

    placed AS (
        SELECT
            *,
            (say * scale_in)::FLOAT AS x
        FROM user_says
        INNER JOIN _movie_tastes USING (movie_id)
    ),

    users AS (
        SELECT
            user_id,
            avg(recency) AS usual_say
        FROM user_says
        GROUP BY user_id
    ),

    by_prior AS (
        SELECT * FROM users CROSS JOIN likeliest
    ),

    shortlist AS (
        SELECT *
        FROM most_voted
        FULL JOIN by_prior USING (user_id, movie_id)
    )

    SELECT
        user_id,
        movie_id,
        coalesce(shortlist.score, 0)
        + scale_out * sum_over(d, taste_d * direction_d)
        + 2 * users.usual_say * coalesce(share, 0) AS score,
        shortlist.because_id
    FROM shortlist
    INNER JOIN users USING (user_id)
    INNER JOIN _tastes('placed') USING (user_id)
    INNER JOIN _movie_tastes USING (movie_id)
    LEFT JOIN _movie_priors USING (movie_id)
