-- Each user's list: the n best movies of a ranker's candidates, filled up with the most liked.
-- One row per user and movie, with its rank.
--
-- `candidates` has user_id, movie_id and score. `history` has the users' ratings, and `allowed`
-- the movie_ids to choose from. A candidate's because_id, a movie of the history, is passed on.

-- The n best candidates of each user that are allowed and unseen. Ties go to the lower id.
CREATE MACRO _best_unseen(candidates, history, allowed, n) AS TABLE
    SELECT
        offered.*,
        row_number() OVER (
            PARTITION BY offered.user_id ORDER BY offered.score DESC, offered.movie_id ASC
        ) AS place
    FROM query_table(candidates) AS offered
    SEMI JOIN query_table(allowed) AS choice ON offered.movie_id = choice.movie_id
    ANTI JOIN query_table(history) AS seen
        ON offered.user_id = seen.user_id AND offered.movie_id = seen.movie_id
    QUALIFY place <= n;

CREATE MACRO top_n(candidates, history, allowed, n) AS TABLE
    WITH own_picks AS MATERIALIZED (
        SELECT * FROM _best_unseen(candidates, history, allowed, n)
    ),

    full_lists AS (
        SELECT user_id FROM own_picks
        WHERE place = n
    ),

    short_of_picks AS MATERIALIZED (
        SELECT *
        FROM query_table(history)
        ANTI JOIN full_lists USING (user_id)
    ),

    most_liked AS (
        SELECT *
        FROM rank_popular('short_of_picks', allowed, n)
        ANTI JOIN own_picks USING (user_id, movie_id)
    ),

    all_picks AS (
        SELECT
            *,
            FALSE AS is_filler
        FROM own_picks
        UNION ALL BY NAME
        SELECT
            *,
            TRUE AS is_filler,
            cast_to_type(NULL, movie_id) AS because_id
        FROM _best_unseen('most_liked', 'short_of_picks', allowed, n)
    )

    SELECT
        user_id,
        movie_id,
        row_number() OVER (PARTITION BY user_id ORDER BY is_filler, place) AS rank,
        because_id
    FROM all_picks
    QUALIFY rank <= n
