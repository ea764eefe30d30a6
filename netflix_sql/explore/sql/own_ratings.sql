-- A person's list, shaped like train. Of two ratings of a movie, the later counts.
-- An export's points become a share of this scale, so 7 of 10 is 3.5 of 5. A movie without a
-- rating counts only as seen.
CREATE OR REPLACE TEMP TABLE _own_ratings AS
SELECT DISTINCT ON (listed.movie_id)
    'you' AS user_id,
    listed.movie_id,
    CASE
        WHEN listed.is_export AND listed.rating IS NOT NULL
            THEN greatest(
                overall.lowest,
                least(overall.lowest, 0)
                + listed.rating / listed.scale_top * (overall.highest - least(overall.lowest, 0))
            )
        ELSE listed.rating
    END AS rating,
    listed.rated_at
FROM _listed_movies AS listed
CROSS JOIN overall
WHERE listed.movie_id IS NOT NULL
ORDER BY listed.rating IS NULL ASC, listed.rated_at DESC, listed.line DESC
