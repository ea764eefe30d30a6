-- The data at a glance. One row per fact.
-- @column item: What is measured.
-- @column value: Its value, as text.
CREATE VIEW overview AS
WITH whole AS (
    SELECT
        count(*) AS rating_count,
        (SELECT count(*) FROM user_summary) AS user_count,
        (SELECT count(*) FROM movie_summary) AS movie_count,
        avg(rating) AS mean,
        min(rating) AS lowest,
        max(rating) AS highest,
        min(rated_at)::DATE AS first_day,
        max(rated_at)::DATE AS last_day
    FROM ratings
)

SELECT
    unnest([
        'ratings', 'users', 'movies rated', 'share of pairs rated', 'mean rating', 'scale', 'dates',
        'split'
    ]) AS item,
    unnest([
        format('{:,}', whole.rating_count),
        format('{:,}', whole.user_count),
        format('{:,}', whole.movie_count),
        format('{:.3g}%', 100 * whole.rating_count / whole.user_count / whole.movie_count),
        format('{:.4f}', whole.mean),
        format('{:g} to {:g}', whole.lowest, whole.highest),
        coalesce(whole.first_day || ' to ' || whole.last_day, 'none'),
        split.description
    ]) AS value
FROM whole
CROSS JOIN split
