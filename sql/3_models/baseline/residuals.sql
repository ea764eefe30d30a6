-- What the baseline leaves unexplained. One row per rating in train.
-- @column residual: The rating minus its baseline. FLOAT halves the memory that it takes.
CREATE VIEW residuals AS
SELECT
    user_id,
    movie_id,
    rating,
    (rating - expected)::FLOAT AS residual
FROM baseline_for('train')
