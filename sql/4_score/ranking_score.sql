-- How good some lists are: do they hold what the users went on to like? One row.
--
-- `lists` has user_id, movie_id and rank. A movie is relevant if the user likes it in answers and
-- train knows it. The scores are means over the `users` who have a rating in train and a relevant
-- movie, and one who has no list scores 0.
--     nDCG@10      sum(1 / log2(rank + 1)) over the relevant of the first 10, as a share of the
--                  best that is possible
--     recall@20    how many of the first 20 are relevant, as a share of the most that can be
--     coverage@10  the share of train's movies that are in someone's first 10

-- Each user's own scores and first ten. One row per user who is scored.
-- Listed movies that the user has rated in train, or that train lacks, are passed over.
CREATE MACRO _user_ranking_scores(lists, users) AS TABLE
    WITH relevant AS (
        SELECT
            user_id,
            movie_id,
            row_number() OVER (PARTITION BY user_id) AS ideal_rank
        FROM answers
        SEMI JOIN query_table(users) USING (user_id)
        SEMI JOIN train USING (user_id)
        SEMI JOIN movie_stats USING (movie_id)
        WHERE rating >= (SELECT liked FROM _liking)
    ),

    listed AS (
        SELECT
            user_id,
            movie_id,
            row_number() OVER (PARTITION BY user_id ORDER BY min(rank), movie_id) AS place
        FROM query_table(lists)
        SEMI JOIN movie_stats USING (movie_id)
        ANTI JOIN train USING (user_id, movie_id)
        GROUP BY user_id, movie_id
    )

    SELECT
        user_id,
        sum(_gain_at(place) * (ideal_rank IS NOT NULL)::INTEGER)
        / sum(_gain_at(ideal_rank)) AS ndcg,
        count(ideal_rank) FILTER (WHERE place <= 20) / least(count(ideal_rank), 20) AS recall,
        list(movie_id) FILTER (WHERE place <= 10) AS first_ten
    FROM relevant
    FULL JOIN listed USING (user_id, movie_id)
    GROUP BY user_id
    HAVING count(ideal_rank) > 0;

-- What a relevant movie is worth in this place of a list.
CREATE MACRO _gain_at(place) AS (CASE WHEN place <= 10 THEN 1 / log2(place + 1) ELSE 0 END);

CREATE MACRO ranking_score(lists, users := 'answers') AS TABLE
    WITH scored AS (
        SELECT
            *,
            (ndcg - avg(ndcg) OVER ()) / count(*) OVER () AS ndcg_influence,
            (recall - avg(recall) OVER ()) / count(*) OVER () AS recall_influence
        FROM _user_ranking_scores(lists, users)
    )

    SELECT
        avg(ndcg) AS ndcg_10,
        avg(recall) AS recall_20,
        list_unique(flatten(list(first_ten))) / (SELECT count(*) FROM movie_stats) AS coverage_10,
        count(*) AS users,
        avg(ndcg) - _margin_95(ndcg_influence) AS ndcg_low,
        avg(ndcg) + _margin_95(ndcg_influence) AS ndcg_high,
        avg(recall) - _margin_95(recall_influence) AS recall_low,
        avg(recall) + _margin_95(recall_influence) AS recall_high
    FROM scored;

-- Is one set of lists really better than another? The difference of their nDCG@10 over the same
-- users, with a 95% interval. One row.
CREATE TEMP MACRO compare_lists(first_model, lists_a, second_model, lists_b, users) AS TABLE
    WITH paired AS (
        SELECT
            a.ndcg AS first_ndcg,
            b.ndcg AS second_ndcg,
            (a.ndcg - b.ndcg - avg(a.ndcg - b.ndcg) OVER ()) / count(*) OVER () AS influence
        FROM _user_ranking_scores(lists_a, users) AS a
        INNER JOIN _user_ranking_scores(lists_b, users) AS b USING (user_id)
    )

    SELECT
        first_model AS model_a,
        second_model AS model_b,
        avg(first_ndcg) AS ndcg_a,
        avg(second_ndcg) AS ndcg_b,
        ndcg_a - ndcg_b AS difference,
        difference - _margin_95(influence) AS low,
        difference + _margin_95(influence) AS high,
        count(*) AS users,
        CASE
            WHEN low > 1e-9 THEN first_model || ' is better'
            WHEN high < -1e-9 THEN second_model || ' is better'
            ELSE 'too close to call'
        END AS verdict
    FROM paired
