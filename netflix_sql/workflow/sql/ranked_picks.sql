-- The lists of the users in _history, from a ranker's candidates.
CREATE OR REPLACE TEMP TABLE _picks AS
WITH batch_candidates AS (
    SELECT * FROM ${candidates}
)

SELECT * FROM top_n('batch_candidates', '_history', '_allowed', ${n})
