-- Each movie of a history votes for its neighbors:
--     score = sum(say of the voter * weight of its link to this movie)
--
-- `says` is a relation like _says(history), and `neighbors` has each movie's list of links. The
-- result has a row for each user and allowed, unseen movie that gets a vote, and names the liked
-- movie that gave the most.
CREATE MACRO _votes(says, neighbors, history, allowed) AS TABLE
    WITH ballots AS (
        SELECT
            voter.*,
            unnest(linked.links) AS link
        FROM _voters(says) AS voter  -- all of them, but on large data those with the most say
        INNER JOIN query_table(neighbors) AS linked ON voter.movie_id = linked.movie_id
    ),

    cast_votes AS (
        SELECT
            user_id,
            link['neighbor_id'] AS movie_id,
            say * link['weight'] AS vote,
            CASE WHEN is_liked THEN ballots.movie_id END AS liked_id
        FROM ballots
        -- As a semi join, DuckDB would hash the many ballots and not the few allowed movies.
        WHERE
            (link['neighbor_id'] IN (SELECT choice.movie_id FROM query_table(allowed) AS choice))
            IS TRUE
        UNION ALL
        -- A seen movie vetoes itself, which is faster than a join afterwards.
        SELECT
            user_id,
            movie_id,
            '-inf'::DOUBLE AS vote,
            NULL AS liked_id
        FROM query_table(history)
    )

    SELECT
        user_id,
        movie_id,
        sum(vote) AS score,
        max_by(liked_id, vote) AS because_id
    FROM cast_votes
    GROUP BY user_id, movie_id
    HAVING score > 0
