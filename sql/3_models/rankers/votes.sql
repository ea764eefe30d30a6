-- Each movie of a history votes for its neighbors:
--     score = sum(say of the voter * weight of its link to this movie)
--
-- `says` is a relation like _says(), and `neighbors` has each movie's list of links. The result
-- has a row for each user and movie with a vote, and names the liked movie that gave the most.
CREATE MACRO _votes(says, neighbors) AS TABLE
    WITH ballots AS (
        SELECT
            voter.*,
            unnest(linked.links) AS link
        FROM _voters(says) AS voter  -- all of them, but on large data those with the most say
        INNER JOIN query_table(neighbors) AS linked ON voter.movie_id = linked.movie_id
    )

    SELECT
        user_id,
        link['neighbor_id'] AS movie_id,
        sum(say * link['weight']) AS score,
        max_by(ballots.movie_id, CASE WHEN is_liked THEN say * link['weight'] END) AS because_id
    FROM ballots
    GROUP BY user_id, link['neighbor_id']
