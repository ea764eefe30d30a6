-- A relation with mean and support, plus each mean drawn toward the mean of all ratings, as if
-- `shrinkage` average ratings had been added. Three raves then do not outrank a classic.
CREATE MACRO _with_shrunk_mean(summary, shrinkage) AS TABLE
    SELECT
        *,
        (mean * support + shrinkage * sum(mean * support) OVER () / sum(support) OVER ())
        / (support + shrinkage) AS shrunk_mean
    FROM query_table(summary)
