-- The picks, as pairs whose stars are to be predicted.
CREATE OR REPLACE TEMP TABLE asked_pairs AS
SELECT
    user_id,
    movie_id,
    NULL::TIMESTAMP AS rated_at
FROM _picks
