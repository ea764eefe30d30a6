-- The held-out ratings, in the order of a listing of pairs. Listed pairs that have no held-out
-- rating (as in a partial download) are expected but not scored. Unlisted ratings come last.
CREATE OR REPLACE TEMP TABLE expected AS
SELECT
    row_number() OVER (ORDER BY listing.position, answers.movie_id, answers.user_id) AS position,
    coalesce(listing.user_id::VARCHAR, answers.user_id::VARCHAR) AS user_id,
    coalesce(listing.movie_id::VARCHAR, answers.movie_id::VARCHAR) AS movie_id,
    answers.rating,
    NULL::INTEGER AS flag
FROM (${listing}) AS listing
FULL JOIN answers
    ON
        listing.user_id::VARCHAR = answers.user_id::VARCHAR
        AND listing.movie_id::VARCHAR = answers.movie_id::VARCHAR
