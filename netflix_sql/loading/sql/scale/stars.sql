-- The scale of ratings that all lie above 0 and up to 5, among which usual.sql finds no strays;
-- otherwise no row. This comes from the tables' statistics, without a scan.
WITH ends AS (
    SELECT
        least((SELECT min(rating) FROM train), (SELECT min(rating) FROM future)) AS low,
        greatest((SELECT max(rating) FROM train), (SELECT max(rating) FROM future)) AS high
)

SELECT * FROM ends
WHERE low > 0 AND high <= 5
