-- The score of the matched predictions: overall, and for each flag if the answers have flags.
SELECT
    if(grouping(flag) = 1, 'all', 'flag ' || flag) AS subset,
    rmse(prediction, rating) AS rmse,
    mae(prediction, rating) AS mae,
    count(*) AS n
FROM matched
WHERE rating IS NOT NULL
GROUP BY rollup (flag)
HAVING grouping(flag) = 1 OR flag IS NOT NULL
ORDER BY subset
