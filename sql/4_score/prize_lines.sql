-- The contest's published marks. There are rows only when this database holds the real, whole
-- Prize set with its probe held out: on any other data the marks say nothing.
-- A strong model scores about 0.007 better on the quiz, for which it trains on the probe too.
-- @column mark: What the RMSE stood for.
-- @column scored_on: The set of ratings that the figure is for.
CREATE VIEW _prize_lines AS
WITH marks (mark, scored_on, rmse) AS (
    VALUES
        ('Cinematch', 'probe', 0.9474),
        ('Progress Prize', 'quiz', 0.9419),
        ('Grand Prize', 'quiz', 0.8563),
        ('The winner', 'quiz', 0.8554)
)

SELECT
    marks.mark,
    marks.scored_on,
    marks.rmse::DOUBLE AS rmse
FROM marks
WHERE
    (SELECT split.command FROM split) = '--probe'
    -- The real probe's size and mean, and the real number of ratings.
    AND (SELECT count(*) = 1408395 AND abs(avg(answers.rating) - 3.6736) < 1e-4 FROM answers)
    AND (SELECT count(*) FROM train) = 100480507 - 1408395
