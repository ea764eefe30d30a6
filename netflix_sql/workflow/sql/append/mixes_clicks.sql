-- Whether clicks would be added to ratings. No row unless the new files hold clicks.
SELECT min(rating) != 1 OR max(rating) != 1 AS mixes_clicks
FROM train
WHERE (SELECT bool_or(layout LIKE '%, as clicks') FROM staged.main.load_files)
HAVING count(*) > 0
