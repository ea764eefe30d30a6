-- How often each rating is given. One row per rating.
-- @shareable
-- @bars support
-- @column percent: Its share of all ratings.
CREATE VIEW rating_distribution AS
SELECT
    rating,
    100 * count(*) / sum(count(*)) OVER () AS percent,
    count(*) AS support
FROM ratings
GROUP BY rating
ORDER BY rating
